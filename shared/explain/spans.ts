/**
 * An estimate often lies at the top of its range, as where a datasheet's own figure caps it. Alone it would pass the
 * best case off as the likely one, so it is shown as a span, and so is every figure and date that follows from it.
 */
import { exceeds } from '../base/format';
import type { Prediction } from '../model/prediction';

/** A capacity, and how far off it may be. An end of the range that is unknown is `null`. */
export interface Ranged extends Pick<Prediction, 'isLowerBound' | 'isUpperBound'> {
  capacity: { bitsPerSecond: number };
  range: Record<'lowBitsPerSecond' | 'highBitsPerSecond', number | null>;
}

/** The top of a range that counts as its hopeful end. An assumed margin leaves over a quarter above its estimate. */
const HOPEFUL_SHARE = 0.2;

/** The ends of the range in bit/s, where the estimate is only its hopeful end. A bound says so in its own words. */
export function hopefulSpan(estimate: Ranged): [low: number, high: number] | null {
  const { lowBitsPerSecond: low, highBitsPerSecond: high } = estimate.range;
  if (estimate.isLowerBound || estimate.isUpperBound || low === null || high === null) return null;
  const isHopeful = exceeds(high, low) && high - estimate.capacity.bitsPerSecond <= HOPEFUL_SHARE * (high - low);
  return isHopeful ? [low, high] : null;
}

/** "240 to 600 Mbit/s", from two figures. Those that read alike are given once. */
export function spanText([from = '', to = '']: readonly string[]): string {
  return from === to ? to : `${from} to ${to}`.replace(/^([\d,.]+)( \S+)( to [\d,.]+\2)$/, '$1$3');
}

/**
 * A figure that follows from a capacity, at both ends of the range where the estimate is only its hopeful end.
 * @param figureAt Words the figure at a capacity in bit/s.
 */
export function spanned(estimate: Ranged, figureAt: (bitsPerSecond: number) => string): string {
  const span = hopefulSpan(estimate);
  return span ? spanText(span.map((end) => figureAt(end))) : figureAt(estimate.capacity.bitsPerSecond);
}

/** Words a value that rises and falls with the capacity, such as its packet rate, at another capacity. */
export function inProportion(
  { capacity }: Ranged,
  value: number,
  format: (value: number) => string,
): (bitsPerSecond: number) => string {
  return (bitsPerSecond) => format(value && value * (bitsPerSecond / capacity.bitsPerSecond));
}
