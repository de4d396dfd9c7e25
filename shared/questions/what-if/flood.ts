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

/** The SYN flood that a device survives: the highest rate at which it still carries the demand. */
import { formatNumber } from '../../base/format';
import { when } from '../../base/notice';
import type { Subject } from '../../explain/answer';
import { predict } from '../../explain/predict';
import { priced } from '../../model/datasheet/derive';
import { floodCostWarnings } from '../../model/notices';
import type { Prediction } from '../../model/prediction';
import { sheetInUse } from '../../model/published';
import type { FloodSurvived, Noted } from './schema';
import { predictVariant, sessionsHeld, withScenario, type Variant } from './variant';

export function floodSurvivedOf(subject: Subject, base: Variant): Noted<FloodSurvived | null> {
  const demand = base.scenario.demandBitsPerSecond;
  if (demand === null) return { answer: null };
  const { device, traffic, scenario } = subject;
  // A flood may make another moment of a recording the busiest, so the whole recording is asked.
  const under = (synFloodPerSecond: number): Prediction =>
    traffic.timeSeries && scenario.sizeFor
      ? predict(device, traffic, { ...scenario, synFloodPerSecond })
      : predictVariant(withScenario(base, { synFloodPerSecond }));
  const survivedBy = (bitsPerSecondOf: (prediction: Prediction) => number): number =>
    highestRate((rate) => {
      const prediction = under(rate);
      return bitsPerSecondOf(prediction) / (prediction.demand?.bitsPerSecond ?? demand) - 1;
    });

  const synsPerSecond = survivedBy(({ capacity }) => capacity.bitsPerSecond);
  const { limitedBy, isLowerBound, isUpperBound, assumptions } = under(synsPerSecond + 1);
  const held = sessionsHeld(withScenario(base, { synFloodPerSecond: synsPerSecond }), demand);
  const lacksTable = synsPerSecond > 0 && !device.ceilings.concurrentSessions;
  const lacksPorts = synsPerSecond > 0 && !device.ceilings.portBitsPerSecond;
  // Processing may allow more, and a table of unknown size less.
  const isNeitherBound = isLowerBound && lacksTable;
  return {
    answer: {
      synsPerSecond,
      lowSynsPerSecond: isUpperBound || isNeitherBound ? null : survivedBy(({ range }) => range.lowBitsPerSecond),
      limitedBy,
      sessionsHeld: held,
      isLowerBound: isLowerBound && !lacksTable,
      isUpperBound: isUpperBound || (lacksTable && !isLowerBound),
    },
    assumptions,
    warnings: [
      // Under a stated flood, the prediction gives this warning itself.
      ...floodCostWarnings(priced(sheetInUse(device, scenario)), !scenario.synFloodPerSecond),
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
