import type { Prediction, Verdict } from './prediction';

export type Outlook = Pick<
  Prediction,
  'capacity' | 'limitedBy' | 'range' | 'limits' | 'isLowerBound' | 'isUpperBound' | 'scenario'
>;

export function verdictOf(demandBitsPerSecond: number, outlook: Outlook): Verdict {
  const { capacity, range, limits, isLowerBound, isUpperBound, scenario } = outlook;
  const withinTarget = demandBitsPerSecond / capacity.bitsPerSecond <= scenario.targetUtilisation;
  if (withinTarget && demandBitsPerSecond <= range.lowBitsPerSecond && !isUpperBound) return 'fits';
  if (!isLowerBound && demandBitsPerSecond > range.highBitsPerSecond) return 'no';
  if (!isLowerBound) return isUpperBound ? 'unknown' : 'marginal';
  // A lower bound on processing cannot rule a device out, but its ceilings still can.
  const overCeiling = limits.some(({ kind, bitsPerSecond }) => kind !== 'cpu' && demandBitsPerSecond > bitsPerSecond);
  return overCeiling ? 'no' : 'unknown';
}
