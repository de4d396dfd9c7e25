/** Why a demand got its verdict, for a device, a box of a chain or an HA group. Each reason is read off the figures. */
import { compact } from '../base/collections';
import { distinguishing, exceeds, formatBitRate, formatPercent } from '../base/format';
import type { Notice } from '../base/schema';
import { featureList } from '../devices/configurations';
import type { Prediction, Verdict } from '../model/prediction';
import type { Ranged } from './spans';

export interface Judged extends Pick<Prediction, 'utilisation' | 'isLowerBound' | 'isUpperBound' | 'lacks'> {
  verdict: Verdict;
  demandBitsPerSecond: number;
  targetUtilisation: number;
  range: Ranged['range'];
}

/** For a utilisation and its target. It never rounds one onto the target, or onto 100%. */
export function percentFormat(utilisation: number, target: number, leastDigits?: number): (share: number) => string {
  return distinguishing(formatPercent, [utilisation, target, 1], leastDigits);
}

/** For a demand, a capacity and its range. It never rounds the demand onto one of the others. */
export function rateFormat(
  demand: { bitsPerSecond: number } | null,
  { capacity, range }: Pick<Ranged, 'capacity' | 'range'>,
): (bitsPerSecond: number) => string {
  const others = compact([capacity.bitsPerSecond, range.lowBitsPerSecond, range.highBitsPerSecond]);
  return distinguishing(formatBitRate, demand ? [demand.bitsPerSecond, ...others] : []);
}

/** "takes 43.4% of the capacity". */
export function loadText(utilisation: number | null, target: number, capacity: string): string {
  if (utilisation === null) return `finds nothing left of ${capacity}`;
  return `takes ${utilisation < 0.001 ? 'under 0.1%' : percentFormat(utilisation, target)(utilisation)} of ${capacity}`;
}

/** How a demand that the estimate carries stands to the two conditions for fitting. */
function conditionsText(utilisation: number, { targetUtilisation, demandBitsPerSecond, range }: Judged): string {
  const target = `the target of ${percentFormat(utilisation, targetUtilisation)(targetUtilisation)}`;
  const low = range.lowBitsPerSecond ?? 0;
  if (exceeds(utilisation, targetUtilisation)) return `That is above ${target}.`;
  if (exceeds(demandBitsPerSecond, low)) return `That is within ${target}, but above the low end of the range.`;
  return `That is within ${target}, and ${exceeds(low, demandBitsPerSecond) ? 'below' : 'at'} the low end of the range.`;
}

/** To follow `loadText`. */
export function reasonText(judged: Judged): string {
  const { verdict, utilisation, isLowerBound, isUpperBound, lacks } = judged;
  const conditions = utilisation === null || exceeds(utilisation, 1) ? null : conditionsText(utilisation, judged);
  if (verdict === 'no') {
    return isLowerBound
      ? 'Processing may allow more, but the demand is above one of its other limits too.'
      : 'That is above even the high end of the range.';
  }
  if (verdict !== 'unknown') return conditions ?? 'It fits only if the device does better than predicted.';
  if (lacks.length > 0)
    return `That is without ${featureList(lacks)}, which this sheet has no figures for, so it cannot settle it.`;
  const doubt = `The real capacity may be ${isUpperBound ? 'lower' : 'higher'}, so this sheet cannot settle it.`;
  if (isUpperBound) return conditions ? doubt : `That is still within the estimate's own error. ${doubt}`;
  return conditions ? `${conditions} ${doubt}` : doubt;
}

/** To end the reason of a verdict that a recorded peak belies, since a verdict is often read without its warnings. */
export function unheededPeak(verdict: Verdict, warnings: readonly Notice[]): string {
  return verdict !== 'no' && warnings.some(({ code }) => code === 'peak-overload')
    ? " But the recording's busiest moment overloads it, and this verdict leaves that out."
    : '';
}
