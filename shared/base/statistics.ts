/** Reading a value off a table of points, or out of a sample. */
import { sum } from './collections';

export interface Point {
  x: number;
  y: number;
}

/**
 * Linear between points that are sorted by x, and level before the first. There must be at least one.
 * @param beyond Past the last point: stay level, or go on along the last slope.
 */
export function interpolate(points: readonly Point[], x: number, beyond: 'level' | 'rising' = 'level'): number {
  let at = 0;
  while (at < points.length - 1 && (points[at]?.x ?? Infinity) <= x) at++;
  const upper = points[at];
  const lower = at > 0 ? points[at - 1] : undefined;
  if (!upper) throw new TypeError('There is no point to interpolate from.');
  const isBeyond = x >= upper.x;
  if (!lower || (isBeyond && beyond === 'level')) return upper.y;
  const slope = (upper.y - lower.y) / (upper.x - lower.x);
  // Noise can make the last slope fall, and extending that would reach a negative value.
  return upper.y + (isBeyond ? Math.max(0, slope) : slope) * (x - upper.x);
}

/** The smallest item that is at least as large as this share of them. */
export function percentile<T>(items: readonly T[], share: number, compare: (a: T, b: T) => number): T {
  const item = items.toSorted(compare)[Math.ceil(share * items.length) - 1];
  if (item === undefined) throw new RangeError('There is no percentile of nothing.');
  return item;
}

/** Of plain numbers. With weights, each value counts that many times. */
export function quantile(values: ArrayLike<number>, share: number, weights?: readonly number[]): number {
  const sorted = new Float64Array(values).toSorted();
  if (sorted.length === 0) throw new RangeError('There is no quantile of nothing.');
  if (!weights) return sorted[Math.ceil(share * sorted.length) - 1]!;
  const needed = share * sum(weights);
  // Bisection is several times quicker than sorting the weights along with the values.
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    let reached = 0;
    for (let at = 0; at < sorted.length; at++) if (values[at]! <= sorted[middle]!) reached += weights[at]!;
    if (reached >= needed) high = middle;
    else low = middle + 1;
  }
  return sorted[low]!;
}
