/** The SYN flood and the firewall rules that a device survives: the most of each at which it still carries the demand. */
import { formatNumber } from '../../base/format';
import { when } from '../../base/notice';
import { worded } from '../../explain/notices';
import { assess, type Assessment, type ProfileAssessment } from '../../model/assess';
import { floodCostWarnings } from '../../model/review';
import type { Estimate } from '../../model/verdict';
import { sessionsAt } from '../../model/workload';
import type { FloodSurvived, RulesSurvived } from './schema';
import { assessVariant, variantWorkload, withScenario, type Variant, type WhatIfFigure } from './variant';

/** The most that a scenario's flood may be. */
export const MAX_FLOOD_PER_SECOND = 1e12;
export const MAX_RULES = 1e9;

/**
 * The highest whole rate at which a margin that falls with the rate is not yet negative, or 0.
 * Every limit falls in a straight line under a flood, so extending the last two margins mostly lands on the answer.
 */
export function highestRate(marginAt: (rate: number) => number): number {
  let [low, high, guess] = [0, MAX_FLOOD_PER_SECOND, 1];
  let lowMargin = marginAt(low);
  while (lowMargin >= 0 && high - low > 1) {
    const margin = marginAt(guess);
    let crossing = Infinity;
    if (margin < 0) {
      high = guess;
    } else {
      if (margin < lowMargin) crossing = guess + (margin * (guess - low)) / (lowMargin - margin);
      [low, lowMargin] = [guess, margin];
    }
    guess = Math.max(low + 1, Math.floor(crossing < high ? crossing : Math.sqrt(low * high)));
  }
  return low;
}

interface Search {
  under: (value: number) => Assessment;
  /** The most at which this figure of the estimate still reaches the demand. */
  survivedBy: (bitsPerSecondOf: (estimate: Estimate) => number) => number;
}

function searchOf(present: ProfileAssessment, base: Variant, input: 'synFloodPerSecond' | 'firewallRules'): Search {
  const { given: device, scenario } = present.workload;
  // Either input may make another moment of a recording the busiest, so the whole recording is assessed again.
  const under = (value: number): Assessment =>
    present.recording && scenario.sizeFor
      ? assess(device, present.profile, { ...scenario, [input]: value })
      : assessVariant(withScenario(base, { [input]: value }));
  const survivedBy: Search['survivedBy'] = (bitsPerSecondOf) =>
    highestRate((value) => {
      const { estimate } = under(value);
      const spare = bitsPerSecondOf(estimate) / (estimate.demand?.bitsPerSecond ?? 1);
      // A flood lowers the capacity in a straight line, and rules raise the utilisation in one.
      return input === 'firewallRules' ? 1 - 1 / spare : spare - 1;
    });
  return { under, survivedBy };
}

export function rulesSurvivedOf(present: ProfileAssessment, base: Variant): WhatIfFigure<RulesSurvived | null> {
  const { firewall, accuracy } = present.workload.sheet;
  if (base.scenario.demandBitsPerSecond === null || !firewall) return { result: null };
  const { under, survivedBy } = searchOf(present, base, 'firewallRules');
  const rules = Math.min(
    MAX_RULES,
    survivedBy(({ capacity }) => capacity.bitsPerSecond),
  );
  const basis = under(rules + 1);
  const { isLowerBound, isUpperBound } = basis.estimate;
  const factor = basis.workload.engines.find((time) => time.engine === 'firewall')?.ruleFactor;
  return {
    result: {
      rules,
      lowRules: isUpperBound
        ? null
        : Math.min(
            MAX_RULES,
            survivedBy(({ range }) => range.lowBitsPerSecond),
          ),
      isLowerBound,
      isUpperBound,
      origin: factor?.origin ?? 'derived',
      isExtrapolated: factor?.isExtrapolated ?? rules > (accuracy?.measuredOn?.rules?.max ?? Infinity),
    },
  };
}

export function floodSurvivedOf(present: ProfileAssessment, base: Variant): WhatIfFigure<FloodSurvived | null> {
  const demand = base.scenario.demandBitsPerSecond;
  if (demand === null) return { result: null };
  const { given: device, sheet, scenario } = present.workload;
  const { under, survivedBy } = searchOf(present, base, 'synFloodPerSecond');
  const synsPerSecond = survivedBy(({ capacity }) => capacity.bitsPerSecond);
  const basis = under(synsPerSecond + 1);
  const { limitedBy, isLowerBound, isUpperBound } = basis.estimate;
  const held = sessionsAt(variantWorkload(withScenario(base, { synFloodPerSecond: synsPerSecond })), demand);
  const lacksTable = synsPerSecond > 0 && !device.ceilings.concurrentSessions;
  const lacksPorts = synsPerSecond > 0 && !device.ceilings.portBitsPerSecond;
  // Processing may allow more, and a table of unknown size less.
  const isNeitherBound = isLowerBound && lacksTable;
  return {
    result: {
      synsPerSecond,
      lowSynsPerSecond: isUpperBound || isNeitherBound ? null : survivedBy(({ range }) => range.lowBitsPerSecond),
      limitedBy,
      sessionsHeld: held,
      isLowerBound: isLowerBound && !lacksTable,
      isUpperBound: isUpperBound || (lacksTable && !isLowerBound),
    },
    basis,
    warnings: [
      // Under a stated flood, the prediction gives this warning itself.
      ...worded(scenario.synFloodPerSecond ? [] : floodCostWarnings(sheet)),
      ...when(
        lacksTable,
        'flood-table-unknown',
        'The sheet does not give the size of the session table, which a flood often fills first. To survive ' +
          `${formatNumber(synsPerSecond)} SYNs a second it must hold at least ${formatNumber(Math.ceil(held))} sessions.`,
      ),
      ...when(
        lacksPorts,
        'flood-ports-unknown',
        'The sheet does not give the rate of the ports, so the flood is taken to fit through them.',
      ),
    ],
  };
}
