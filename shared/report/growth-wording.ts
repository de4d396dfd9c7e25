/** The dates at which a growing demand overtakes a device, in words. */
import { formatMonth, formatPercent } from '../format';
import { HORIZON_YEARS } from '../model/growth';
import type { Prediction } from '../model/prediction';

/** "March 2028", "now", or "over 30 years on". */
export function growthDate({ from }: NonNullable<Prediction['growth']>, date: string | null): string {
  if (date === null) return `over ${HORIZON_YEARS} years on`;
  return date === from ? 'now' : formatMonth(date);
}

/** The same, to follow a verb: "in March 2028". */
export function growthPhrase(growth: NonNullable<Prediction['growth']>, date: string | null): string {
  return `${date === null || date === growth.from ? '' : 'in '}${growthDate(growth, date)}`;
}

export function growthText(
  {
    growth,
    scenario,
    isLowerBound,
    isUpperBound,
  }: Pick<Prediction, 'growth' | 'scenario' | 'isLowerBound' | 'isUpperBound'>,
  subject = 'device',
): string | null {
  if (!growth) return null;
  const at = (date: string | null): string => growthPhrase(growth, date);
  if (growth.runsOutOn === growth.from) return isLowerBound ? null : 'It has run out already.';
  const doubt = isUpperBound ? ', or any time sooner' : `, or ${at(growth.mayRunOutOn)} at the low end of the range`;
  return `At ${formatPercent(scenario.yearlyGrowth ?? 0)} a year the demand passes the target ${at(growth.overTargetOn)}. The ${subject} runs out ${at(growth.runsOutOn)}${growth.mayRunOutOn === growth.runsOutOn && !isUpperBound ? '' : doubt}.`;
}
