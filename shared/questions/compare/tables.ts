/** A ranking's columns and their words, for the page and for paper. */
import { compact } from '../../base/collections';
import { formatBitRate, formatNumber, formatPrice, UNKNOWN } from '../../base/format';
import { saleText } from '../../catalogue/same-device';
import { featureList } from '../../devices/configurations';
import { deviceName, EVIDENCE_LABELS } from '../../devices/sheet';
import { table, type Block } from '../../explain/blocks';
import { clip, FRONT_NAME_LENGTH } from '../../explain/clip';
import { dateDoubt, growthDate, runsOutSpan } from '../../explain/growth-wording';
import { versionText } from '../../explain/sources';
import { hopefulSpan, spanText, type Ranged } from '../../explain/spans';
import { boundedRate, capacityFigure, LIMIT_LABELS, VERDICT_LABELS, type Bounds } from '../../explain/summary';
import { percentFormat, rateFormat } from '../../explain/verdict-wording';
import type { Ranked } from './compare';
import type { Comparison, RankedDevice } from './schema';

export const NO_LEADER = 'No device has figures for all that is needed.';

export function shortName(device: RankedDevice): string {
  return clip(deviceName(device), FRONT_NAME_LENGTH);
}

/** Whether it can be bought, whose sheet this is, and which of its figures its vendor does not print. */
export function standingOf(device: RankedDevice): string[] {
  const whose = device.standsInFor ? "vendor's own sheet, in place of our copy" : "vendor's own sheet";
  return compact([
    saleText(device),
    device.published && whose,
    device.estimated.length > 0 && `${featureList(device.estimated)} estimated`,
  ]);
}

function withRemarks(name: string, remarks: readonly string[]): string {
  return remarks.length > 0 ? `${name} (${remarks.join('; ')})` : name;
}

export function nameWithStanding(device: RankedDevice): string {
  return withRemarks(shortName(device), standingOf(device));
}

/** It never rounds a capacity or an end of its range onto the demand. */
function rateFormatOf({ capacity, range, utilisation }: RankedDevice): (bitsPerSecond: number) => string {
  if (!capacity || !range || utilisation === null) return (bitsPerSecond) => formatBitRate(bitsPerSecond);
  return rateFormat({ bitsPerSecond: utilisation * capacity.bitsPerSecond }, { capacity, range });
}

/** `null` for a device that has no figures. */
export function rangedOf(device: RankedDevice): (RankedDevice & Ranged) | null {
  const { capacity, range } = device;
  return capacity && range && { ...device, capacity, range };
}

/** For where the range is not beside it. */
export function capacityText(device: RankedDevice): string {
  const ranged = rangedOf(device);
  return ranged ? capacityFigure(ranged, rateFormatOf(device)) : UNKNOWN;
}

function estimateText(device: RankedDevice): string {
  return device.capacity ? boundedRate(device.capacity.bitsPerSecond, device, rateFormatOf(device)) : UNKNOWN;
}

export function rangeText(device: RankedDevice): string {
  const { range, isLowerBound, isUpperBound } = device;
  if (!range || isLowerBound || isUpperBound) return UNKNOWN;
  return [range.lowBitsPerSecond, range.highBitsPerSecond].map(rateFormatOf(device)).join(' to ');
}

export function boundsOnMix(
  { isLowerBound, isUpperBound }: Omit<Comparison['mixes'][number], 'id'>,
  at: number,
): Bounds {
  return { isLowerBound: isLowerBound[at] ?? false, isUpperBound: isUpperBound[at] ?? false };
}

export function limitText({ limitedBy, lacks }: RankedDevice): string {
  if (lacks.length > 0)
    return limitedBy
      ? `${LIMIT_LABELS[limitedBy]}, even without ${featureList(lacks)}`
      : `No figures for ${featureList(lacks)}`;
  return limitedBy ? LIMIT_LABELS[limitedBy] : 'No figures';
}

function inUseText({ capacity, utilisation, isLowerBound, isUpperBound }: RankedDevice, target: number): string {
  if (utilisation === null) return capacity ? 'no capacity' : UNKNOWN;
  return `${isLowerBound ? '≤' : ''}${isUpperBound ? '≥' : ''}${percentFormat(utilisation, target, 2)(utilisation)}`;
}

/** The share in use at both ends of the range. `null` where the estimate is not only its hopeful end. */
export function inUseSpan(device: RankedDevice, target: number): string | null {
  const ranged = rangedOf(device);
  const span = ranged && hopefulSpan(ranged);
  if (!span || device.utilisation === null) return null;
  const demand = device.utilisation * ranged.capacity.bitsPerSecond;
  const shareOf = (end: number): string =>
    end > 0 ? percentFormat(demand / end, target, 2)(demand / end) : 'no capacity';
  return spanText(span.toReversed().map(shareOf));
}

function runsOutText({ growth, ...bounds }: RankedDevice): string {
  if (!growth || (bounds.isLowerBound && growth.runsOutOn === growth.from)) return UNKNOWN;
  return growthDate(growth, growth.runsOutOn) + dateDoubt(growth, growth.runsOutOn, bounds);
}

function lowEndRunsOutText({ growth, isUpperBound }: RankedDevice): string {
  return growth && !isUpperBound ? growthDate(growth, growth.mayRunOutOn) : UNKNOWN;
}

interface RankingColumn {
  /** With ">" in front for a numeric one. */
  heading: string;
  text: (device: RankedDevice) => string;
}

/** Columns that would say nothing of any device are left out. */
export function rankingColumns({ devices, scenario }: Comparison): RankingColumn[] {
  const dates: RankingColumn[] = [
    { heading: 'Runs out', text: runsOutText },
    { heading: 'At the low end', text: lowEndRunsOutText },
  ];
  const prices: RankingColumn[] = [
    { heading: '>Price', text: ({ price }) => (price ? formatPrice(price) : UNKNOWN) },
    {
      heading: '>Per Gbit/s',
      text: ({ pricePerGigabit }) => (pricePerGigabit ? formatPrice(pricePerGigabit) : UNKNOWN),
    },
  ];
  return [
    {
      heading: 'Device',
      text: (device) =>
        withRemarks(deviceName(device), compact([...standingOf(device), device.warnings.length > 0 && 'has warnings'])),
    },
    { heading: 'Verdict', text: ({ verdict }) => VERDICT_LABELS[verdict] },
    { heading: '>Capacity', text: estimateText },
    { heading: 'Range', text: rangeText },
    { heading: '>In use', text: (device) => inUseText(device, scenario.targetUtilisation) },
    { heading: 'Limited by', text: limitText },
    ...(devices.some((device) => device.growth) ? dates : []),
    ...(devices.some(({ price }) => price) ? prices : []),
    { heading: 'Evidence', text: ({ evidence }) => EVIDENCE_LABELS[evidence] },
  ];
}

const MOST_PRINTED = 500;

function tableOf(title: string, columns: readonly RankingColumn[], devices: readonly RankedDevice[]): Block {
  const rows = devices.map((device, at) => [formatNumber(at + 1), ...columns.map(({ text }) => text(device))]);
  return { type: 'table', table: table(title, ['>Rank', ...columns.map(({ heading }) => heading)], rows) };
}

export function shortlist(comparison: Comparison, length: number): Block {
  const { devices, scenario } = comparison;
  // The ranges have no columns here.
  const spans: Record<string, (device: RankedDevice) => string | null> = {
    '>Capacity': capacityText,
    '>In use': (device) => inUseSpan(device, scenario.targetUtilisation),
    'Runs out': (device) => {
      const ranged = rangedOf(device);
      return ranged && runsOutSpan({ ...ranged, scenario });
    },
  };
  const columns = rankingColumns(comparison)
    .filter(({ heading }) => heading in spans || ['Verdict', '>Price', 'Evidence'].includes(heading))
    .map(({ heading, text }): RankingColumn => ({
      heading,
      text: (device) => spans[heading]?.(device) ?? text(device),
    }));
  const title = devices.length > length ? `The first ${length} of ${formatNumber(devices.length)}` : 'Ranking';
  return tableOf(title, [{ heading: 'Device', text: nameWithStanding }, ...columns], devices.slice(0, length));
}

/** By the heading of the column whose cells they go under. */
const SECOND_LINES: Record<string, (device: RankedDevice) => string | null> = {
  Device: ({ evidence }) => EVIDENCE_LABELS[evidence],
  '>Capacity': (device) => (rangeText(device) === UNKNOWN ? null : `(${spanText(rangeText(device).split(' to '))})`),
  'Runs out': (device) => (lowEndRunsOutText(device) === UNKNOWN ? null : `(low end: ${lowEndRunsOutText(device)})`),
  '>Price': ({ pricePerGigabit }) => pricePerGigabit && `(${formatPrice(pricePerGigabit)} per Gbit/s)`,
};

/** On paper the page's many columns would leave the names no room, so some become second lines. */
export function rankingBlocks(comparison: Comparison): Block[] {
  const columns = rankingColumns(comparison)
    .filter(({ heading }) => !['Range', 'At the low end', '>Per Gbit/s', 'Evidence'].includes(heading))
    .map(({ heading, text }): RankingColumn => ({
      heading,
      text: (device) => [text(device), SECOND_LINES[heading]?.(device)].filter(Boolean).join('\n'),
    }));
  const { devices } = comparison;
  const rest = `The CSV and the JSON hold the other ${formatNumber(devices.length - MOST_PRINTED)} devices too.`;
  return [
    tableOf('Ranking', columns, devices.slice(0, MOST_PRINTED)),
    ...(devices.length > MOST_PRINTED ? [{ type: 'text', text: rest } as const] : []),
  ];
}

/** A product line shares one source, which is given once. */
export function rankingSources(ranked: readonly Ranked[]): Block {
  const printed = ranked.slice(0, MOST_PRINTED).map(({ choice }) => choice);
  const sources = printed.map(({ document: { source, datasheet } }) =>
    [source, datasheet?.transcribedFrom && `Datasheet figures from ${datasheet.transcribedFrom}`]
      .filter(Boolean)
      .join('\n'),
  );
  const rows = printed.map(({ id, version, document }, at) => {
    const { datasheet, date } = document;
    const source = sources[at] ?? '';
    const first = sources.indexOf(source);
    const stated = source !== '' && first < at ? `As for rank ${first + 1}` : source || 'Not stated';
    return [
      formatNumber(at + 1),
      deviceName(document),
      versionText(id === null || version === null ? null : { id, version, isEdited: false }),
      [stated, datasheet?.vendorDocument && `Vendor's datasheet: ${datasheet.vendorDocument}`, date]
        .filter(Boolean)
        .join('\n'),
    ];
  });
  return { type: 'table', table: table('The ranked devices', ['>Rank', 'Device', 'Sheet version', 'Source'], rows) };
}
