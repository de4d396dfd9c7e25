/** Scales a sheet to the box that someone owns, from a few readings of its CPU load on known traffic. */
import { z } from 'zod';
import { sum, sumBy } from '../base/collections';
import { InputError } from '../base/errors';
import { formatCount, formatNumber, formatPercent } from '../base/format';
import { LIMITS } from '../base/limits';
import { when } from '../base/notice';
import { listOf, parseDocument, type Notice } from '../base/schema';
import type { ClassCosts } from '../devices/costs';
import { deviceName, sheetSchema, type Sheet } from '../devices/sheet';
import { assess } from '../model/assess';
import { withCosts } from '../model/datasheet';
import { scenarioSchema } from '../model/scenario';
import { scaleClass, scaleFirewall } from '../model/sheet-costs';
import type { Engine } from '../model/terms';
import type { Profile } from '../traffic/profile';

export const readingsSchema = listOf(
  z.strictObject({
    bitsPerSecond: z.number('Enter a rate.').min(1, 'Must be above 0.').max(1e15, 'Is too large.'),
    cpuLoad: z
      .number('Enter a load.')
      .min(0.001, 'Must be above 0.')
      .max(0.98, 'Must be below 98%: a full CPU hides how much more it was asked for.'),
  }),
  100,
).min(1, 'Give at least one reading.');
export type LoadReading = z.infer<typeof readingsSchema>[number];

/** Rates must differ by this much for a line through them to say more than their noise. */
const MIN_SPREAD = 1.3;
/** Ours: a reading below this share of a full CPU, by its load or by its rate, says little about where that lies. */
const FAR_FROM_FULL = 0.2;

/** The rate at which a least-squares line through the readings reaches a full CPU. The line allows for an idle load. */
function fullRate(readings: readonly LoadReading[]): number {
  const rates = readings.map(({ bitsPerSecond }) => bitsPerSecond);
  const rate = sum(rates) / rates.length;
  const load = sumBy(readings, ({ cpuLoad }) => cpuLoad) / rates.length;
  if (Math.max(...rates) < MIN_SPREAD * Math.min(...rates)) return rate / load;
  const slope =
    sumBy(readings, ({ bitsPerSecond, cpuLoad }) => (bitsPerSecond - rate) * (cpuLoad - load)) /
    sumBy(rates, (value) => (value - rate) ** 2);
  if (slope <= 0)
    throw new InputError(
      'The load does not rise with the traffic in these readings. Read the CPU that forwards packets, not the management CPU.',
    );
  return rate + (1 - load) / slope;
}

function reachWarnings(readings: readonly LoadReading[], fullBitsPerSecond: number): Notice[] {
  const load = Math.max(...readings.map(({ cpuLoad }) => cpuLoad));
  const share = Math.max(...readings.map(({ bitsPerSecond }) => bitsPerSecond)) / fullBitsPerSecond;
  const message =
    load < FAR_FROM_FULL
      ? `The sheet was scaled from loads of at most ${formatPercent(load)}, far from full. Add a reading from a busier time.`
      : `The load barely rose with the traffic, so the sheet was scaled to ${formatNumber(1 / share, 2)} times the highest rate ` +
        'that was read, and may be far too hopeful. Read the CPU that forwards packets, and add a reading from a busier time.';
  return when(Math.min(load, share) < FAR_FROM_FULL, 'low-readings', message);
}

function ceilingWarnings(sheet: Sheet): Notice[] {
  return when(
    sheet.datasheet || Object.values(withCosts(sheet).ceilings).some(Boolean),
    'ceilings-dropped',
    `Only processing was scaled. The other limits of ${deviceName(sheet)}, such as its ports and session table, were ` +
      "not kept, since your box may be another. Add your box's own to the sheet, or it may seem to fit when it does not.",
  );
}

export function scaleSheet(sheet: Sheet, traffic: Profile, given: unknown, firewallRules: number | null = null): Sheet {
  const readings = parseDocument(readingsSchema, given);
  const fullBitsPerSecond = fullRate(readings);
  const scenario = parseDocument(scenarioSchema, { firewallRules });
  const {
    estimate: { limits },
    engines,
  } = assess(sheet, traffic, scenario);
  const factor = (limits.find(({ kind }) => kind === 'cpu')?.bitsPerSecond ?? NaN) / fullBitsPerSecond;
  const scaledClass = (costs: ClassCosts): ClassCosts => scaleClass(costs, factor);
  // Of a datasheet's two engines only the slower counts, and a sheet with both would add them up.
  const counts = (kind: Engine): boolean => sheet[kind] !== null || engines.some(({ engine }) => engine === kind);
  const { firewall, ips } = withCosts(sheet);
  const noTransmitCosts = { transmitPerFrameSeconds: null, transmitPerByteSeconds: null };
  const source = `The costs of ${deviceName(sheet)}, times ${formatNumber(factor, 3)}, from ${formatCount(readings.length, 'reading')} of CPU load on ${traffic.name}.`;
  const scaled = parseDocument(sheetSchema, {
    ...sheet,
    configuration: 'scaled to readings',
    evidence: 'user',
    source: source.slice(0, LIMITS.noteLength),
    firewall: firewall && counts('firewall') ? scaleFirewall(firewall, factor) : null,
    ips: ips && counts('ips') ? { ...ips, ...noTransmitCosts, classes: ips.classes.map(scaledClass) } : null,
    // These were the other box's.
    firmware: null,
    date: null,
    testMethod: null,
    ceilings: {},
    cores: null,
    price: null,
    datasheet: null,
    accuracy: null,
    publishedFit: sheet.publishedFit && { classes: sheet.publishedFit.classes.map(scaledClass), accuracy: null },
    warnings: [...reachWarnings(readings, fullBitsPerSecond), ...ceilingWarnings(sheet)],
  });
  const unpriced = when(
    assess(scaled, traffic, scenario).estimate.isLowerBound,
    'unpriced-readings',
    'The sheet was scaled on traffic that it largely has no costs for, so it may be far too hopeful on any other mix. ' +
      'Start from a sheet that prices your classes.',
  );
  return { ...scaled, warnings: [...scaled.warnings, ...unpriced] };
}
