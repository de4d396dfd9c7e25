/** Which of a scenario's settings each box of a chain has to bear (ours). */
import { maxBy } from '../../base/collections';
import { InputError } from '../../base/errors';
import { FORMAT_VERSION } from '../../base/limits';
import type { Sheet } from '../../devices/sheet';
import type { Subject } from '../../explain/answer';
import { predict } from '../../explain/predict';
import { priced } from '../../model/datasheet/derive';
import { growthOf } from '../../model/growth';
import type { Prediction, Verdict } from '../../model/prediction';
import type { Scenario } from '../../model/scenario';
import { serviceRate, type ServiceKind } from '../../model/services';
import { verdictOf } from '../../model/verdict';
import { chainAssumptions, chainWarnings } from './notices';
import type { Chain, ChainSettings, Rates, Stage, StageName } from './schema';

export interface Box {
  stage: StageName;
  sheet: Sheet;
  share: number;
  floodShare: number;
}

type Test = (box: Box) => boolean;

const isFirewall: Test = ({ sheet }) => priced(sheet).firewall !== null;
const isIps: Test = ({ sheet }) => priced(sheet).ips !== null;
const isPlans: Test = ({ stage }) => stage === 'device';

/** Whether this box passes the first of the tests that any box passes. */
function bears(box: Box, boxes: readonly Box[], ...tests: Test[]): boolean {
  return tests.find((test) => boxes.some(test))?.(box) ?? false;
}

const UNTUNED = { instances: null, depthBytes: null, ipsRules: null, bypass: [] } satisfies Partial<Scenario>;

/** A setting that neither box has a figure for stays with the plan's device, whose prediction then says so. */
export function stageScenario(scenario: Scenario, box: Box, boxes: readonly Box[]): Scenario {
  const serviceShare = (kind: ServiceKind): number | null => {
    const hasItOn: Test = ({ sheet }) => sheet.features.includes(kind);
    const hasRate: Test = ({ sheet }) => serviceRate(sheet, kind) !== null;
    return bears(box, boxes, hasItOn, hasRate, isPlans) ? scenario[`${kind}Share`] : null;
  };
  // Tuning is of one engine. Lent to a second, it would raise a capacity that nobody has tuned.
  const isTuned = bears(box, boxes, (other) => isPlans(other) && isIps(other), isIps, isPlans);
  return {
    ...scenario,
    ...(isTuned ? {} : UNTUNED),
    firewallRules: bears(box, boxes, isFirewall, isPlans) ? scenario.firewallRules : null,
    synFloodPerSecond: (scenario.synFloodPerSecond ?? 0) * box.floodShare || null,
    tlsShare: serviceShare('tls'),
    ipsecShare: serviceShare('ipsec'),
  };
}

/** One box of a chain: its own prediction, restated in the load that is offered to the whole chain. */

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

/** Boxes in series (ours): the chain's capacity is the lowest of each box's capacity over its share of the traffic. */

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
