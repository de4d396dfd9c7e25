/** The dates at which a growing demand overtakes a device, in words. */
import { formatMonth, formatPercent } from '../base/format';
import type { Prediction } from '../model/prediction';
import { HORIZON_YEARS } from '../model/verdict';
import type { Bounds } from './summary';

type Growth = NonNullable<Prediction['growth']>;

/** "March 2028", "now", or "over 30 years on". */
export function growthDate({ from }: Growth, date: string | null): string {
  if (date === null) return `over ${HORIZON_YEARS} years on`;
  return date === from ? 'now' : formatMonth(date);
}

/** The same, to follow a verb: "in March 2028". */
function growthPhrase(growth: Growth, date: string | null): string {
  return `${date === null || date === growth.from ? '' : 'in '}${growthDate(growth, date)}`;
}

/** A date that comes from a bound on the capacity is only a bound itself. */
export function dateDoubt(growth: Growth, date: string | null, { isLowerBound, isUpperBound }: Bounds): string {
  return `${isLowerBound && date !== null ? ' or later' : ''}${isUpperBound && date !== growth.from ? ' or sooner' : ''}`;
}

/** "in March 2028", or "in March 2028 or later". */
export function boundedPhrase(growth: Growth, date: string | null, bounds: Bounds): string {
  return growthPhrase(growth, date) + dateDoubt(growth, date, bounds);
}

export function growthText(
  outlook: Bounds & Pick<Prediction, 'growth' | 'scenario'>,
  subject = 'device',
): string | null {
  const { growth, scenario, isLowerBound, isUpperBound } = outlook;
  if (!growth) return null;
  const { from, overTargetOn, runsOutOn, mayRunOutOn } = growth;
  if (runsOutOn === from) return isLowerBound ? null : 'It has run out already.';
  const hasLowEnd = !isUpperBound && growthDate(growth, mayRunOutOn) !== growthDate(growth, runsOutOn);
  const atLowEnd = hasLowEnd ? `, or ${growthPhrase(growth, mayRunOutOn)} at the low end of the range` : '';
  return (
    `At ${formatPercent(scenario.yearlyGrowth ?? 0)} a year the demand passes the target ${boundedPhrase(growth, overTargetOn, outlook)}. ` +
    `The ${subject} runs out ${boundedPhrase(growth, runsOutOn, outlook)}${atLowEnd}.`
  );
}
