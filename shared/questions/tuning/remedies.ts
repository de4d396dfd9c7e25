/** For an IPS that does not fit: the mildest change of each setting that makes it fit, or else the one that helps most. */
import { groupBy, maxBy, sumBy } from '../../base/collections';
import { formatCount, formatNumber, formatPercent, formatShare } from '../../base/format';
import { inSentence, uninspectedText } from '../../explain/summary';
import { CHUNK_BYTES, measuredDepthBytes } from '../../model/depth';
import type { IpsSettings } from '../../model/scenario';
import { secondsOf } from '../../model/terms';
import { trustedShare, usefulInstances } from '../../model/tuning';
import { classKey } from '../../traffic/classes';
import type { Remedy, TunedEstimate } from './schema';
import { usualRules, type Trial } from './trial';

/** One setting, with its values from the mildest change to the most drastic that is worth proposing. */
interface Lever extends Pick<Remedy, 'kind' | 'costsSecurity'> {
  steps: number[];
  change: (step: number) => Partial<IpsSettings>;
  action: (step: number) => string;
  cost: (step: number, after: TunedEstimate) => string;
}

// Ours. Past these the answer is another machine, or the device is hardly an IPS any more.
export const MOST_INSTANCES = 64;
export const LEAST_DEPTH_BYTES = { 'per-packet': 256, 'per-flow': 1000 };
export const LEAST_RULE_SHARE = 0.1;
export const MOST_BYPASS_PERCENT = 90;

const DEEPEST_BYTES = 1e9;
const CLASSES_TO_TRY = 3;

function wholeNumbers(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, at) => from + at);
}

/** The numbers of two significant digits below `start`, downwards, and then `least`. */
function roundNumbersBelow(start: number, least: number): number[] {
  const all = wholeNumbers(0, 10).flatMap((power) =>
    wholeNumbers(power === 0 ? 1 : 10, 99).map((digits) => digits * 10 ** power),
  );
  return [least, ...all.filter((value) => value > least)].filter((value) => value < start).toReversed();
}

function bytesGivenUp({ uninspected: before }: TunedEstimate, { uninspected: after }: TunedEstimate): string {
  const packetsOnly = after.streamShare - after.payloadShare;
  const was = before.payloadShare > 0 ? `, where ${inSentence(uninspectedText(before))} does now` : '';
  return [
    ...(after.payloadShare > 0 ? [`${uninspectedText(after)} of the payload goes uninspected${was}.`] : []),
    ...(packetsOnly > 0
      ? [
          `${formatShare(packetsOnly)} is inspected only packet by packet, which misses an attack that is split across packets.`,
        ]
      : []),
  ].join(' ');
}

function instancesLever({ sheet, ips, settings }: Trial): Lever {
  const doubt = ips.instancePoints.length > 0 ? '' : ' The gain above two instances is extrapolated.';
  return {
    kind: 'instances',
    costsSecurity: false,
    steps: wholeNumbers((settings.instances ?? 1) + 1, Math.min(MOST_INSTANCES, usefulInstances(sheet))),
    change: (instances) => ({ instances }),
    action: (instances) => `Run ${formatCount(instances, 'instance')}`,
    cost: (instances) => `Nothing in security. Each instance needs a core of its own.${instances > 2 ? doubt : ''}`,
  };
}

function depthLever({ ips, settings, current }: Trial): Lever {
  const isPerPacket = ips.depthApplies === 'per-packet';
  const own = measuredDepthBytes(ips) ?? (isPerPacket && ips.depthPoints.length === 0 ? CHUNK_BYTES : DEEPEST_BYTES);
  return {
    kind: 'depth',
    costsSecurity: true,
    steps: roundNumbersBelow(Math.min(own, settings.depthBytes ?? own), LEAST_DEPTH_BYTES[ips.depthApplies]),
    change: (depthBytes) => ({ depthBytes }),
    action: (bytes) =>
      `Inspect only the first ${formatNumber(bytes)} bytes of each ${isPerPacket ? 'packet and chunk' : 'TCP flow'}`,
    cost: (_, after) => `${bytesGivenUp(current, after)} An attacker can pad an attack past the depth.`.trim(),
  };
}

function rulesLever(trial: Trial): Lever {
  const usual = usualRules(trial);
  const loaded = trial.settings.ipsRules ?? usual;
  return {
    kind: 'rules',
    costsSecurity: true,
    steps: usual > 0 ? roundNumbersBelow(loaded, Math.ceil(LEAST_RULE_SHARE * usual)) : [],
    change: (ipsRules) => ({ ipsRules }),
    action: (rules) => `Keep only ${formatCount(rules, 'rule')}`,
    cost: (rules) =>
      `${formatNumber(loaded - rules)} of ${formatCount(loaded, 'rule')} go (${formatPercent(1 - rules / loaded, 2)}), ` +
      'and the attacks that only they detect pass.',
  };
}

function bypassLever({ settings: { bypass }, current }: Trial, name: string): Lever {
  const others = bypass.filter((entry) => classKey(entry.class) !== classKey(name));
  const trusted = trustedShare(bypass, name);
  return {
    kind: 'bypass',
    costsSecurity: true,
    steps: wholeNumbers(1, MOST_BYPASS_PERCENT)
      .map((percent) => percent / 100)
      .filter((share) => share > trusted),
    change: (share) => ({ bypass: [...others, { class: name, share }] }),
    action: (share) => `Bypass ${formatPercent(share)} of ${name}`,
    cost: (_, after) =>
      `${bytesGivenUp(current, after)} It is safe only if that much comes from hosts that you trust.`.trim(),
  };
}

function costliestClasses({ assessment: { ipsClasses } }: Trial): string[] {
  const times = ipsClasses.filter(({ charges }) => charges.length > 0);
  return [...groupBy(times, ({ mixClass }) => mixClass.definition.name)]
    .map(([name, own]) => ({ name, seconds: sumBy(own, ({ charges }) => secondsOf(charges)) }))
    .toSorted((a, b) => b.seconds - a.seconds)
    .slice(0, CLASSES_TO_TRY)
    .map(({ name }) => name);
}

function leversOf(trial: Trial): Lever[] {
  const bypasses = costliestClasses(trial).map((name) => bypassLever(trial, name));
  return [instancesLever(trial), depthLever(trial), ...bypasses, rulesLever(trial)];
}

/** A change that neither suffices nor gains this much is not worth listing. */
const LEAST_GAIN_FACTOR = 1.02;

const fits = ({ verdict }: TunedEstimate): boolean => verdict === 'fits';

/** By bisection. It must hold for the last step, and for every step after one that it holds for. */
function firstStep(steps: readonly number[], last: number, holds: (step: number) => boolean): number {
  let [low, high] = [0, steps.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(steps[middle] ?? last)) high = middle;
    else low = middle + 1;
  }
  return steps[low] ?? last;
}

function remedyOf({ current, settings, estimateAt }: Trial, lever: Lever): Remedy | null {
  const { kind, costsSecurity, steps, change } = lever;
  const last = steps.at(-1);
  if (last === undefined) return null;
  const at = (step: number): TunedEstimate => estimateAt(change(step));
  const before = current.capacity.bitsPerSecond;
  const utmost = at(last);
  const most = utmost.capacity.bitsPerSecond;
  if (!fits(utmost) && most <= LEAST_GAIN_FACTOR * before) return null;
  // Where another limit takes over, going further gains nothing.
  const isEnough = fits(utmost) ? fits : ({ capacity }: TunedEstimate) => capacity.bitsPerSecond >= most * (1 - 1e-9);
  const step =
    fits(utmost) || utmost.limitedBy !== 'cpu' ? firstStep(steps, last, (tried) => isEnough(at(tried))) : last;
  const outlook = step === last ? utmost : at(step);
  return {
    kind,
    action: lever.action(step),
    settings: { ...settings, ...change(step) },
    outlook,
    gainFactor: before > 0 ? outlook.capacity.bitsPerSecond / before : null,
    suffices: fits(outlook),
    costsSecurity,
    cost: lever.cost(step, outlook),
  };
}

/** Of the classes that could be bypassed: the one that suffices with the fewest bytes given up, or else that gains most. */
function bestOf(remedies: readonly Remedy[]): Remedy {
  const enough = remedies.filter(({ suffices }) => suffices);
  return enough.length > 0
    ? maxBy(enough, ({ outlook }) => -(outlook?.uninspected.payloadShare ?? 1))
    : maxBy(remedies, ({ outlook }) => outlook?.capacity.bitsPerSecond ?? 0);
}

function clusterRemedy({ assessment }: Trial): Remedy {
  const { utilisation, scenario, isLowerBound } = assessment.estimate;
  // A perfect split is the best that a cluster can do.
  const least =
    utilisation === null || isLowerBound ? 2 : Math.max(2, Math.ceil(utilisation / scenario.targetUtilisation));
  return {
    kind: 'cluster',
    action: `Spread the traffic over a cluster of ${formatNumber(least)} or more of these`,
    settings: null,
    outlook: null,
    gainFactor: null,
    suffices: null,
    costsSecurity: false,
    cost: 'Nothing in security. It needs the further sensors, and a splitter in front of them.',
  };
}

export function remediesOf(trial: Trial): Remedy[] {
  const { verdict } = trial.current;
  if (verdict === null || verdict === 'fits') return [];
  const found = leversOf(trial).flatMap((lever) => remedyOf(trial, lever) ?? []);
  const remedies = [...groupBy(found, ({ kind }) => kind).values()].map(bestOf);
  return [...remedies, clusterRemedy(trial)].toSorted(
    (a, b) =>
      Number(a.costsSecurity) - Number(b.costsSecurity) || Number(a.suffices === false) - Number(b.suffices === false),
  );
}
