/** What a prediction says about the IPS settings that it was given. */
import { formatBytes, formatCount, formatList, formatNumber } from '../../base/format';
import { when } from '../../base/notice';
import type { Notice } from '../../base/schema';
import type { IpsCosts } from '../../devices/costs';
import { classKey } from '../../traffic/classes';
import { presentClasses, type Mix } from '../../traffic/mix';
import type { PricedSheet } from '../datasheet/derive';
import { CHUNK_BYTES, measuredDepthBytes } from './depth';
import { ruleFactor, usefulInstances } from './factors';
import { tuningOf, type IpsSettings, type Tuning } from './tuning';

function depthBasis(ips: IpsCosts, depth: NonNullable<Tuning['depth']>): string {
  if (depth.by === 'points')
    return `makes inspection cost ${formatNumber(depth.factor.value)} times as much, going by the sheet's points.`;
  if (depth.by === 'steps')
    return 'applies to each TCP flow. Bytes beyond it are taken to cost what they do beyond the deepest step of the costs.';
  return ips.depthApplies === 'per-flow'
    ? 'applies to each TCP flow. A packet beyond it is taken to cost what a control packet does.'
    : `applies to every packet and to every reassembled chunk of ${formatBytes(CHUNK_BYTES)}, as in Snort 2.9, not to the flow. ` +
        'The saving is taken to be in proportion to the bytes skipped; the sheet has no measurements of it.';
}

function instanceBasis({ instancePoints }: IpsCosts, instances: number): string {
  if (instancePoints.length > 0) return "the sheet's points";
  return `Beyene's Snort, where two gave 1.8 times${instances > 2 ? ', extrapolated at 0.8 for each further one' : ''}`;
}

export function tuningAssumptions(sheet: PricedSheet, settings: IpsSettings): Notice[] {
  const { ips } = sheet;
  if (!ips) return [];
  const { depth, rules, speedUp, bypass } = tuningOf(sheet, settings);
  const instances = Math.min(settings.instances ?? 1, usefulInstances(sheet));
  const ruleBasis =
    rules.origin === 'assumed'
      ? "our Suricata runs (30%, 72% and 86% of the cost with none, a quarter and half of the rules) and, for more rules, Beyene's 6% for 766"
      : "the sheet's points";
  return [
    ...(depth
      ? [{ code: 'depth', message: `The inspection depth of ${formatBytes(depth.bytes)} ${depthBasis(ips, depth)}` }]
      : []),
    ...when(
      rules.value !== 1,
      'ips-rule-cost',
      () =>
        `With ${formatCount(settings.ipsRules ?? 0, 'IPS rule')} inspection costs ${formatNumber(rules.value)} times as much, going by ${ruleBasis}. ` +
        'Which rules they are matters too.',
    ),
    ...when(
      instances > 1,
      'instances',
      () =>
        `${formatNumber(instances)} instances of the IPS, each on a core of its own, carry ${formatNumber(speedUp.value)} times what one does, ` +
        `going by ${instanceBasis(ips, instances)}. The unit costs are divided by that. One flow still runs on one instance.`,
    ),
    ...when(
      bypass.some(({ share }) => share > 0),
      'bypass',
      'Each packet of bypassed traffic is taken to cost what a control packet does, or a data packet where the sheet has no cheaper figure.',
    ),
  ];
}

function instanceLimit(sheet: PricedSheet): string {
  if (sheet.derivation) return "Instances add nothing, because a datasheet's figure is already the whole box's.";
  const most = usefulInstances(sheet);
  const reason =
    most === Math.floor(sheet.cores ?? 0) ? `gives ${formatCount(most, 'core')}` : 'was measured with no more';
  return `Instances above ${formatNumber(most)} add nothing, because the sheet ${reason}.`;
}

export function tuningWarnings(sheet: PricedSheet, mix: Mix, settings: IpsSettings): Notice[] {
  const { ips } = sheet;
  const { instances, depthBytes, ipsRules, bypass } = settings;
  if (!ips) {
    return when(
      (instances ?? 1) > 1 || depthBytes !== null || ipsRules !== null || bypass.length > 0,
      'tuning-ignored',
      'The IPS settings (instances, depth, IPS rules, bypass) change nothing, because this sheet has no inspection costs.',
    );
  }
  const present = (): string[] => mix.classes.map(({ definition }) => classKey(definition.name));
  const absent = bypass.map((entry) => entry.class).filter((name) => !present().includes(classKey(name)));
  return [
    ...((instances ?? 1) > usefulInstances(sheet) ? [{ code: 'instances-capped', message: instanceLimit(sheet) }] : []),
    ...when(
      ipsRules !== null && ruleFactor(ips, ipsRules) === null,
      'ips-rules-ignored',
      'The IPS rule count changes nothing, because the sheet does not say how many rules it was measured with.',
    ),
    ...when(
      absent.length > 0,
      'bypass-ignored',
      () =>
        `Bypassing ${formatList(absent)} changes nothing, because the traffic has no such class. It has ${formatList(present())}.`,
    ),
  ];
}

/** Inspecting deeper than the sheet's engine did costs more, and nothing says how much. */
export function unpricedDepthWarnings({ ips }: PricedSheet, mix: Mix, { depthBytes }: IpsSettings): Notice[] {
  const measured = ips && depthBytes !== null && measuredDepthBytes(ips);
  if (!measured || depthBytes <= measured) return [];
  return when(
    presentClasses(mix).some(
      ({ definition, buckets }) =>
        definition.transport === 'tcp' && buckets.some(({ payloadBytes }) => payloadBytes > measured),
    ),
    'depth-unpriced',
    `The costs are for a depth of ${formatBytes(measured)}, and some flows are longer. Inspecting ${formatBytes(depthBytes)} of them ` +
      'costs more, by an amount that the sheet cannot tell, so the figure is an upper bound.',
  );
}
