/** Boxes in series (ours): the chain's capacity is the lowest of each box's capacity over its share of the traffic. */
import { maxBy } from '../../collections';
import { InputError } from '../../errors';
import { FORMAT_VERSION } from '../../limits';
import { growthOf } from '../../model/growth';
import { predict } from '../../model/predict';
import type { Verdict } from '../../model/prediction';
import type { Subject } from '../../report/chapter';
import { chainAssumptions, chainWarnings } from './notices';
import type { Chain, Stage } from './result';
import type { ChainSettings } from './settings';
import { scaledRates, stageOf, type PredictedBox } from './stage';
import { stageScenario, type Box } from './stage-scenario';

/** A chain's verdict is the first of these that any stage has. */
const WORST_FIRST: readonly Verdict[] = ['no', 'unknown', 'marginal', 'fits'];

function predictedBoxes({ device, traffic, scenario }: Subject, settings: ChainSettings): PredictedBox[] {
  const { otherDevice, deviceShare, deviceFloodShare, otherDeviceShare, otherDeviceFloodShare } = settings;
  if (!otherDevice)
    throw new InputError('Choose the other device: the firewall or IPS that is in series with this one.');
  const boxes: Box[] = [
    { stage: 'device', sheet: device, share: deviceShare, floodShare: deviceFloodShare },
    { stage: 'otherDevice', sheet: otherDevice, share: otherDeviceShare, floodShare: otherDeviceFloodShare },
  ];
  return boxes.map((box) => ({ ...box, prediction: predict(box.sheet, traffic, stageScenario(scenario, box, boxes)) }));
}

function strainOf({ share, prediction: { demand, capacity } }: PredictedBox): number {
  return (share * (demand?.bitsPerSecond ?? 1)) / capacity.bitsPerSecond;
}

/** One stage with no known low end leaves the chain with none, but any known high end holds for the chain. */
function rangeOf(stages: readonly Stage[]): Chain['range'] {
  const lows = stages.flatMap(({ range }) => range.lowBitsPerSecond ?? []);
  const highs = stages.flatMap(({ range }) => range.highBitsPerSecond ?? []);
  return {
    lowBitsPerSecond: lows.length === stages.length ? Math.min(...lows) : null,
    highBitsPerSecond: highs.length > 0 ? Math.min(...highs) : null,
  };
}

/** A lower bound in series with an upper bound gives a figure that is neither. */
function boundsOf(bottleneck: Stage, stages: readonly Stage[]): Pick<Chain, 'isLowerBound' | 'isUpperBound'> {
  const mayBeLower = stages.some(({ isUpperBound }) => isUpperBound);
  return { isLowerBound: bottleneck.isLowerBound && !mayBeLower, isUpperBound: mayBeLower && !bottleneck.isLowerBound };
}

function isCertain({ stage, range: { highBitsPerSecond: high } }: Stage, stages: readonly Stage[]): boolean {
  return stages.every((other) => other.stage === stage || (high ?? Infinity) <= (other.range.lowBitsPerSecond ?? 0));
}

export function chainOf(subject: Subject, settings: ChainSettings): Chain {
  const { scenario } = subject;
  const boxes = predictedBoxes(subject, settings);
  const first = maxBy(boxes, strainOf);
  const { demand, traffic, range: ownRange } = first.prediction;
  const stages = boxes.map((box) => stageOf(box, demand));
  const bottleneck = stageOf(first, demand);
  const capacity = scaledRates(bottleneck.capacity, 1 / bottleneck.share);
  const range = rangeOf(stages);
  // With no known low end, the device may run out at any time.
  const forGrowth = {
    capacity: { ...first.prediction.capacity, ...capacity },
    range: { ...ownRange, lowBitsPerSecond: range.lowBitsPerSecond ?? 0 },
  };
  return {
    formatVersion: FORMAT_VERSION,
    kind: 'chain',
    traffic,
    scenario,
    capacity,
    bottleneck: bottleneck.stage,
    isBottleneckCertain: isCertain(bottleneck, stages),
    limitedBy: bottleneck.limitedBy,
    range,
    ...boundsOf(bottleneck, stages),
    demand,
    utilisation: bottleneck.utilisation,
    verdict: WORST_FIRST.find((verdict) => stages.some((stage) => stage.verdict === verdict)) ?? null,
    growth: demand && growthOf(demand.bitsPerSecond, forGrowth, scenario),
    stages,
    warnings: chainWarnings(boxes, subject.traffic),
    assumptions: chainAssumptions(boxes),
  };
}
