/** A ranked device in words, the same in every table. */
import { FEATURE_LABELS } from '../../devices/configurations';
import { deviceName, EVIDENCE_LABELS, type Feature } from '../../devices/sheet';
import { formatBitRate, formatList, formatPercent, formatPrice, UNKNOWN } from '../../format';
import { clip, FRONT_NAME_LENGTH } from '../../report/clip';
import { dateDoubt, growthDate } from '../../report/growth-wording';
import { boundedRate, LIMIT_LABELS, VERDICT_LABELS, type Bounds } from '../../report/summary';
import type { Comparison, RankedDevice } from './comparison';

export const NO_LEADER = 'No device has figures for all that is needed.';

export function featureList(features: readonly Feature[]): string {
  return formatList(features.map((feature) => FEATURE_LABELS[feature]));
}

export function shortName(device: RankedDevice): string {
  return clip(deviceName(device), FRONT_NAME_LENGTH);
}

export function capacityText(device: RankedDevice): string {
  return device.capacity ? boundedRate(device.capacity.bitsPerSecond, device) : UNKNOWN;
}

export function rangeText({ range, isLowerBound, isUpperBound }: RankedDevice): string {
  if (!range || isLowerBound || isUpperBound) return UNKNOWN;
  return `${formatBitRate(range.lowBitsPerSecond)} to ${formatBitRate(range.highBitsPerSecond)}`;
}

export function boundsOnMix(
  { isLowerBound, isUpperBound }: Omit<Comparison['mixes'][number], 'id'>,
  at: number,
): Bounds {
  return { isLowerBound: isLowerBound[at] ?? false, isUpperBound: isUpperBound[at] ?? false };
}

export function limitText({ limitedBy, lacks }: RankedDevice): string {
  if (limitedBy) return LIMIT_LABELS[limitedBy];
  return `No figures${lacks.length > 0 ? ` for ${featureList(lacks)}` : ''}`;
}

function inUseText({ capacity, utilisation, isLowerBound, isUpperBound }: RankedDevice): string {
  if (utilisation === null) return capacity ? 'no capacity' : UNKNOWN;
  return `${isLowerBound ? '≤' : ''}${isUpperBound ? '≥' : ''}${formatPercent(utilisation, 2)}`;
}

function runsOutText({ growth, ...bounds }: RankedDevice): string {
  if (!growth || (bounds.isLowerBound && growth.runsOutOn === growth.from)) return UNKNOWN;
  return growthDate(growth, growth.runsOutOn) + dateDoubt(growth, growth.runsOutOn, bounds);
}

export function lowEndRunsOutText({ growth, isUpperBound }: RankedDevice): string {
  return growth && !isUpperBound ? growthDate(growth, growth.mayRunOutOn) : UNKNOWN;
}

export interface RankingColumn {
  /** With ">" in front for a numeric one. */
  heading: string;
  text: (device: RankedDevice) => string;
}

/** Columns that would say nothing of any device are left out. */
export function rankingColumns({ devices }: Comparison): RankingColumn[] {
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
    { heading: 'Device', text: (device) => deviceName(device) + (device.warnings.length > 0 ? ' (has warnings)' : '') },
    { heading: 'Verdict', text: ({ verdict }) => VERDICT_LABELS[verdict] },
    { heading: '>Capacity', text: capacityText },
    { heading: 'Range', text: rangeText },
    { heading: '>In use', text: inUseText },
    { heading: 'Limited by', text: limitText },
    ...(devices.some((device) => device.growth) ? dates : []),
    ...(devices.some(({ price }) => price) ? prices : []),
    { heading: 'Evidence', text: ({ evidence }) => EVIDENCE_LABELS[evidence] },
  ];
}
