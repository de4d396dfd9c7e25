/** One box of a chain: its own prediction, restated in the load that is offered to the whole chain. */
import type { Prediction } from '../../model/prediction';
import { verdictOf } from '../../model/verdict';
import type { Rates, Stage } from './result';
import type { Box } from './stage-scenario';

/** The prediction is for the whole demand, as a recording cannot be scaled without changing what its peak is. */
export interface PredictedBox extends Box {
  prediction: Prediction;
}

export function scaledRates(rates: Rates, factor: number): Rates {
  return {
    packetsPerSecond: factor * rates.packetsPerSecond,
    flowsPerSecond: factor * rates.flowsPerSecond,
    bitsPerSecond: factor * rates.bitsPerSecond,
    goodputBitsPerSecond: factor * rates.goodputBitsPerSecond,
  };
}

/** Above a lower bound on processing, only the ceilings are known. */
function highEndOf({ isLowerBound, limits, range }: Prediction): number | null {
  if (!isLowerBound) return range.highBitsPerSecond;
  const ceilings = limits.filter(({ kind }) => kind !== 'cpu').map(({ bitsPerSecond }) => bitsPerSecond);
  return ceilings.length > 0 ? Math.min(...ceilings) : null;
}

/** @param demand The chain's. It differs from the box's own where each has another busiest moment in a recording. */
export function stageOf({ stage, share, prediction }: PredictedBox, demand: Prediction['demand']): Stage {
  const { device, scenario, capacity, range, limitedBy, isLowerBound, isUpperBound, utilisation } = prediction;
  const own = prediction.demand?.bitsPerSecond;
  const toOffered = (demand && own ? demand.bitsPerSecond / own : 1) / share;
  const high = highEndOf(prediction);
  return {
    stage,
    device,
    share,
    scenario,
    capacity: scaledRates(capacity, 1),
    uninspected: prediction.uninspected,
    fillsAtBitsPerSecond: toOffered * capacity.bitsPerSecond,
    limitedBy,
    range: {
      lowBitsPerSecond: isUpperBound ? null : toOffered * range.lowBitsPerSecond,
      highBitsPerSecond: high === null ? null : toOffered * high,
    },
    isLowerBound,
    isUpperBound,
    utilisation: utilisation === null ? null : share * utilisation,
    verdict: own === undefined ? null : verdictOf(share * own, prediction),
  };
}
