import type { Prediction, Verdict } from './prediction';

export type Outlook = Pick<
  Prediction,
  'capacity' | 'limitedBy' | 'range' | 'limits' | 'isLowerBound' | 'isUpperBound' | 'scenario'
>;

/** @param lacksFigure The sheet says nothing of a service that the traffic needs. */
export function verdictOf(demandBitsPerSecond: number, outlook: Outlook, lacksFigure: boolean): Verdict {
  const { capacity, range, limits, isLowerBound, isUpperBound, scenario } = outlook;
  const withinTarget = demandBitsPerSecond / capacity.bitsPerSecond <= scenario.targetUtilisation;
  if (withinTarget && demandBitsPerSecond <= range.lowBitsPerSecond && !isUpperBound) return 'fits';
  if (!isLowerBound && demandBitsPerSecond > range.highBitsPerSecond) return 'no';
  if (!isLowerBound) return lacksFigure ? 'unknown' : 'marginal';
  // A lower bound on processing cannot rule a device out, but its ceilings still can.
  const overCeiling = limits.some(({ kind, bitsPerSecond }) => kind !== 'cpu' && demandBitsPerSecond > bitsPerSecond);
  return overCeiling ? 'no' : 'unknown';
}
