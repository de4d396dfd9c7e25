/** The load that recorded traffic puts on a device over time, and the moment to size for. All of it is ours. */
import { groupBy, maxBy, sum, sumBy } from '../collections';
import { InputError } from '../errors';
import { LAYER_1_EXTRA_BYTES } from '../traffic/framing';
import { packetsOf, type Mix } from '../traffic/mix';
import type { Profile } from '../traffic/profile';
import { levelOf, levelsOf, meanWorkOf, mixAt, percentile, type Level } from '../traffic/series';
import { seriesKey, type Intervals, type TimeSeries } from '../traffic/slices';
import { mapWork, WORK_FIELD_NAMES, type Work } from '../traffic/work';
import { heldSecondsOf, portRoom, tableRoom } from './ceilings';
import { claimedBitRate, type PricedSheet } from './datasheet/derive';
import type { Charge, EngineCost } from './engine';
import { interleaving } from './ips-terms';
import type { Prediction } from './prediction';
import type { Scenario } from './scenario';
import { servicesOf } from './services';
import type { SizeFor } from './size-for';
import { ruleWalkers } from './syfi';

const subsequentPackets = (work: Work): number => packetsOf(work) - work.firstPackets;

/** The work that each line item grows with. Each is linear, since a class keeps its flow sizes. */
const QUANTITIES: Record<Exclude<Charge['term'], 'mix'>, (work: Work) => number> = {
  'tcp-first': (work) => work.firstPackets,
  'udp-first': (work) => work.firstPackets,
  'tcp-subsequent': subsequentPackets,
  'udp-subsequent': subsequentPackets,
  rules: ruleWalkers,
  flow: (work) => work.firstPackets,
  byte: (work) => work.payloadBytes,
  'depth-byte': (work) => work.payloadBytes,
  'depth-packet': (work) => work.dataPackets,
  rescan: (work) => work.dataPackets,
  control: (work) => work.controlPackets,
  data: (work) => work.dataPackets,
  uninspected: (work) => work.dataPackets,
  reassembly: (work) => work.dataPackets,
};

/** By class of the series: the device's seconds for one more of each kind of work. */
function unitSeconds(mix: Mix, charges: readonly Charge[]): (key: string) => Work {
  const means = new Map(
    mix.classes.map(({ definition }) => [seriesKey(definition), meanWorkOf(mix, seriesKey(definition))]),
  );
  const prices = charges.flatMap(({ term, classIndex, secondsPerFlow }) => {
    if (term === 'mix') return [];
    const payers = mix.classes.filter(({ index, definition }) =>
      classIndex === null
        ? term === 'rules' || (definition.transport === 'tcp') === term.startsWith('tcp')
        : index === classIndex,
    );
    const keys = new Set(payers.map(({ definition }) => seriesKey(definition)));
    const quantity = sumBy([...means], ([key, work]) => (keys.has(key) ? QUANTITIES[term](work) : 0));
    return { keys, term, seconds: quantity > 0 ? secondsPerFlow / quantity : 0 };
  });
  return (key) =>
    mapWork((field) => {
      const one = mapWork((other) => Number(other === field));
      return sumBy(prices, ({ keys, term, seconds }) => (keys.has(key) ? seconds * QUANTITIES[term](one) : 0));
    });
}

interface Moment {
  level: Level;
  cpuSeconds: number;
  tableSessions: number;
  utilisation: number;
  /** `null` for the mean. */
  place: { intervals: Intervals; at: number } | null;
}

/** Ties come from a limit that does not move, and then processing decides. */
const byLoad = (a: Moment, b: Moment): number => a.utilisation - b.utilisation || a.cpuSeconds - b.cpuSeconds;

interface Subject {
  sheet: PricedSheet;
  /** The whole recording's mix, and what the device's engines charge for it. */
  mix: Mix;
  engines: readonly EngineCost[];
  scenario: Scenario;
}

function momentsOf(
  series: TimeSeries,
  { sheet, mix, engines, scenario }: Subject,
): Record<SizeFor, Moment> & { all: Moment[] } {
  const flood = scenario.synFloodPerSecond ?? 0;
  const charges = engines.flatMap((engine) => engine.charges);
  const [firewallSeconds, ipsSeconds] = (['firewall', 'ips'] as const).map((kind) =>
    unitSeconds(
      mix,
      charges.filter(({ engine }) => engine === kind),
    ),
  );
  const pricedAs = new Map(
    mix.classes.map(({ definition, index }) => [
      seriesKey(definition),
      charges.find(({ classIndex }) => classIndex === index)?.pricedAs,
    ]),
  );
  const flowsPerSecond = (mix.bitsPerSecond ?? 0) / (8 * mix.perFlow.frameBytes);
  // A recording starts with an empty table, so the level that its mean would reach in time is a floor.
  const settledSessions = flowsPerSecond * heldSecondsOf(mix, sheet);
  const synSecondsOf = (kind: Charge['engine']): number =>
    sumBy(engines, ({ engine, synSeconds }) => (engine === kind ? synSeconds : 0));
  const shareOfCpu = (seconds: number, synSeconds: number): number =>
    seconds / Math.max(0, 1 - flood * synSeconds) || 0;
  const services = servicesOf(sheet, mix, scenario);
  const moment = (level: Level, firewall: number, ips: number, place: Moment['place']): Moment => {
    const { bitsPerSecond, packetsPerSecond } = level;
    const tableSessions = Math.max(settledSessions, place ? (level.openSessions ?? 0) : 0);
    const wireBits = bitsPerSecond + 8 * LAYER_1_EXTRA_BYTES * packetsPerSecond;
    const shares = [
      ...(sheet.derivation
        ? [
            shareOfCpu(firewall, synSecondsOf('firewall')),
            shareOfCpu(ips, synSecondsOf('ips')),
            bitsPerSecond / claimedBitRate(sheet.derivation, bitsPerSecond / (8 * packetsPerSecond) || 0),
          ]
        : [shareOfCpu(firewall + ips, synSecondsOf('firewall') + synSecondsOf('ips'))]),
      wireBits / portRoom(sheet, flood),
      tableSessions / tableRoom(sheet, flood),
      ...services.map(({ share, rate }) => (bitsPerSecond * share) / (rate?.value ?? Infinity)),
    ];
    const utilisation = Math.max(...shares.map((share) => share || 0));
    return { level, cpuSeconds: firewall + ips, tableSessions, place, utilisation };
  };
  const over = (intervals: Intervals): Moment[] => {
    const classes = intervals.classes.map((entry) => {
      const key = seriesKey(entry);
      return {
        columns: entry.workPerSecond,
        firewall: firewallSeconds?.(key),
        ips: ipsSeconds?.(key),
        pricedAs: pricedAs.get(key),
      };
    });
    const ipsClasses = [...groupBy(classes, (entry) => entry.pricedAs).values()];
    const timeAt = (at: number, members: typeof classes, engine: Charge['engine']): number =>
      sumBy(members, (entry) =>
        sumBy(WORK_FIELD_NAMES, (field) => (entry[engine]?.[field] ?? 0) * (entry.columns[field][at] ?? 0)),
      );
    const ipsSecondsAt = (at: number): number => {
      const ips = ipsClasses.map((members) => timeAt(at, members, 'ips'));
      return sum(ips) * (1 + (sheet.ips?.mixFactor?.value ?? 0) * interleaving(ips));
    };
    return levelsOf(intervals).map((level, at) =>
      moment(level, timeAt(at, classes, 'firewall'), ipsSecondsAt(at), { intervals, at }),
    );
  };

  const all = over(series);
  const meanOpen = series.openSessions && sumBy(series.openSessions, (open) => open) / all.length;
  const meanLevel = levelOf(
    mapWork((field) => flowsPerSecond * mix.perFlow[field]),
    meanOpen,
  );
  const meanSecondsOf = (kind: Charge['engine']): number =>
    flowsPerSecond * sumBy(charges, ({ engine, secondsPerFlow }) => (engine === kind ? secondsPerFlow : 0));
  const mean = moment(meanLevel, meanSecondsOf('firewall'), meanSecondsOf('ips'), null);
  // An idle interval has no mix to price, and a percentile below the mean is nothing to size for.
  const atLeastMean = (found: Moment): Moment =>
    found.level.bitsPerSecond > 0 && byLoad(found, mean) > 0 ? found : mean;
  const candidates = [...all, ...(series.peaks ? over(series.peaks) : [])].filter(
    ({ level }) => level.bitsPerSecond > 0,
  );
  return {
    all,
    mean,
    p95: atLeastMean(percentile(all, 0.95, byLoad)),
    busiest: atLeastMean(percentile([mean, ...candidates], 1, byLoad)),
  };
}

/** The recording's own mean, 95th percentile or highest bit rate, whichever a stated demand is taken to be. */
export function recordedBitRate(series: TimeSeries, sizeFor: SizeFor, meanBitsPerSecond: number): number {
  const ratesOf = (intervals: Intervals | null): number[] =>
    (intervals ? levelsOf(intervals) : []).map((level) => level.bitsPerSecond);
  if (sizeFor === 'mean') return meanBitsPerSecond;
  const rate =
    sizeFor === 'p95'
      ? percentile(ratesOf(series), 0.95, (a, b) => a - b)
      : maxBy([...ratesOf(series), ...ratesOf(series.peaks)], (bits) => bits);
  return Math.max(rate, meanBitsPerSecond);
}

export const NO_SERIES =
  'This traffic has no record of its load over time to size for. State the peak rate as the demand instead.';

export interface Sizing {
  peaks: Prediction['peaks'];
  /** The mix to predict on, and the demand that comes with it, if any does. */
  mix: Mix;
  demandBitsPerSecond: number | null;
  /** Sessions in the table for each flow a second, where the mix alone does not tell. */
  heldSeconds?: number;
}

export function sizingOf({ timeSeries: series }: Profile, subject: Subject): Sizing {
  const { mix } = subject;
  const { sizeFor, demandBitsPerSecond } = subject.scenario;
  if (!series) {
    if (sizeFor === null || (sizeFor === 'mean' && (demandBitsPerSecond ?? mix.bitsPerSecond) !== null)) {
      return { peaks: null, mix, demandBitsPerSecond: sizeFor && (demandBitsPerSecond ?? mix.bitsPerSecond) };
    }
    throw new InputError(NO_SERIES);
  }
  const moments = momentsOf(series, subject);
  const scale =
    sizeFor && demandBitsPerSecond
      ? demandBitsPerSecond / recordedBitRate(series, sizeFor, moments.mean.level.bitsPerSecond)
      : 1;
  const scaled = (share: number): number | null => (Number.isFinite(share) ? scale * share : null);
  const describe = ({ level, utilisation, place }: Moment): NonNullable<Prediction['peaks']>['mean'] => ({
    startSeconds: place?.intervals.startSeconds[place.at] ?? null,
    intervalSeconds: place?.intervals.intervalSeconds ?? null,
    bitsPerSecond: scale * level.bitsPerSecond,
    packetsPerSecond: scale * level.packetsPerSecond,
    newSessionsPerSecond: scale * level.newSessionsPerSecond,
    openSessions: level.openSessions && scale * level.openSessions,
    utilisation: scaled(utilisation),
  });
  const peaks = {
    scale,
    mean: describe(moments.mean),
    p95: describe(moments.p95),
    busiest: describe(moments.busiest),
    utilisations: moments.all.map(({ utilisation }) => scaled(utilisation)),
  };
  const chosen = sizeFor && moments[sizeFor];
  const demand = sizeFor && peaks[sizeFor].bitsPerSecond;
  if (!chosen?.place) return { peaks, mix, demandBitsPerSecond: demand };
  const own = mixAt(mix, chosen.place.intervals, chosen.place.at);
  const flowsPerSecond = chosen.level.bitsPerSecond / (8 * own.perFlow.frameBytes);
  return { peaks, mix: own, demandBitsPerSecond: demand, heldSeconds: chosen.tableSessions / flowsPerSecond };
}
