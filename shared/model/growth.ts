/** When a growing demand overtakes a device. The mix is taken to stay as it is (ours). */
import { today } from '../base/format';
import type { Prediction } from './prediction';
import type { Scenario } from './scenario';

const YEAR_MILLISECONDS = 365.25 * 86_400_000;
/** A date further off than this means nothing. */
export const HORIZON_YEARS = 30;

export function growthOf(
  demandBitsPerSecond: number,
  { capacity, range }: Pick<Prediction, 'capacity' | 'range'>,
  { yearlyGrowth, targetUtilisation, demandDate }: Scenario,
): Prediction['growth'] {
  if (!yearlyGrowth) return null;
  const start = Date.parse(demandDate ?? today());
  const dateAfter = (years: number): string => new Date(start + years * YEAR_MILLISECONDS).toISOString().slice(0, 10);
  const reaches = (bitsPerSecond: number): string | null => {
    const years = Math.log(bitsPerSecond / demandBitsPerSecond) / Math.log1p(yearlyGrowth);
    return years > HORIZON_YEARS ? null : dateAfter(Math.max(0, years));
  };
  return {
    from: dateAfter(0),
    overTargetOn: reaches(targetUtilisation * capacity.bitsPerSecond),
    runsOutOn: reaches(capacity.bitsPerSecond),
    mayRunOutOn: reaches(range.lowBitsPerSecond),
  };
}
