import { today } from '../today';
import type { Scenario } from './scenario';

/** Growth with no date starts today, so its dates would slide with the calendar. This writes today in. */
export function withDemandDate(scenario: Scenario): Scenario {
  return scenario.yearlyGrowth && scenario.demandDate === null ? { ...scenario, demandDate: today() } : scenario;
}

/** A new demand is the demand as of today. Any other change keeps the date. */
export function changeScenario(scenario: Scenario, change: Partial<Scenario>): Scenario {
  return withDemandDate({ ...scenario, ...('demandBitsPerSecond' in change && { demandDate: null }), ...change });
}
