/** The ways to change an IPS, each as a ladder of steps from the mildest to the most drastic that is worth proposing. */
import { groupBy, sumBy } from '../../collections';
import { formatCount, formatNumber, formatPercent, formatShare } from '../../format';
import { CHUNK_BYTES, measuredDepthBytes } from '../../model/tuning/depth';
import { usefulInstances } from '../../model/tuning/factors';
import { trustedShare, type IpsSettings } from '../../model/tuning/tuning';
import { inSentence, uninspectedText } from '../../report/summary';
import { classKey } from '../../traffic/classes';
import type { Outlook, Remedy } from './result';
import { usualRules } from './sweeps';
import type { Trial } from './trial';

export interface Lever extends Pick<Remedy, 'kind' | 'costsSecurity'> {
  steps: number[];
  change: (step: number) => Partial<IpsSettings>;
  action: (step: number) => string;
  cost: (step: number, after: Outlook) => string;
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

function bytesGivenUp({ uninspected: before }: Outlook, { uninspected: after }: Outlook): string {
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

function dearestClasses({ prediction: { lineItems, classes } }: Trial): string[] {
  const names = groupBy(lineItems, ({ classIndex }) => classes[classIndex ?? -1]?.name);
  return [...names]
    .toSorted(([, a], [, b]) => sumBy(b, ({ share }) => share) - sumBy(a, ({ share }) => share))
    .flatMap(([name]) => name ?? [])
    .slice(0, CLASSES_TO_TRY);
}

export function leversOf(trial: Trial): Lever[] {
  const bypasses = dearestClasses(trial).map((name) => bypassLever(trial, name));
  return [instancesLever(trial), depthLever(trial), ...bypasses, rulesLever(trial)];
}
