/** The SYN flood that a device survives: the highest rate at which it still carries the demand. */
/** The most that a scenario's flood may be. */
export const MAX_FLOOD_PER_SECOND = 1e12;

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

import { formatNumber } from '../../base/format';
import { when } from '../../base/notice';
import { worded } from '../../explain/notices';
import { assess, type Assessment, type ProfileAssessment } from '../../model/assess';
import { floodCostWarnings } from '../../model/review';
import type { Estimate } from '../../model/verdict';
import { sessionsAt } from '../../model/workload';
import type { FloodSurvived } from './schema';
import { assessVariant, variantWorkload, withScenario, type Variant, type WhatIfFigure } from './variant';

export function floodSurvivedOf(present: ProfileAssessment, base: Variant): WhatIfFigure<FloodSurvived | null> {
  const demand = base.scenario.demandBitsPerSecond;
  if (demand === null) return { result: null };
  const { given: device, sheet, scenario } = present.workload;
  // A flood may make another moment of a recording the busiest, so the whole recording is assessed again.
  const under = (synFloodPerSecond: number): Assessment =>
    present.recording && scenario.sizeFor
      ? assess(device, present.profile, { ...scenario, synFloodPerSecond })
      : assessVariant(withScenario(base, { synFloodPerSecond }));
  const survivedBy = (bitsPerSecondOf: (estimate: Estimate) => number): number =>
    highestRate((rate) => {
      const { estimate } = under(rate);
      return bitsPerSecondOf(estimate) / (estimate.demand?.bitsPerSecond ?? demand) - 1;
    });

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
