export interface Point {
  x: number;
  y: number;
}

/**
 * Linear between points that are sorted by x, and level before the first. There must be at least one.
 * @param beyond Past the last point: stay level, or go on along the last slope.
 */
export function interpolate(points: readonly Point[], x: number, beyond: 'level' | 'rising' = 'level'): number {
  const next = points.findIndex((point) => point.x > x);
  const upperIndex = next === -1 ? points.length - 1 : next;
  const [lower, upper] = [points[upperIndex - 1], points[upperIndex]];
  if (!upper) throw new TypeError('There is no point to interpolate from.');
  if (!lower || (next === -1 && beyond === 'level')) return upper.y;
  const slope = (upper.y - lower.y) / (upper.x - lower.x);
  // Noise can make the last slope fall, and extending that would reach a negative value.
  return upper.y + (next === -1 ? Math.max(0, slope) : slope) * (x - upper.x);
}
