/** The stages' warnings and assumptions, each under its box's name, and the chain's own. */
import { formatNumber, formatPercent } from '../../base/format';
import { when } from '../../base/notice';
import type { Notice } from '../../base/schema';
import { deviceName } from '../../devices/sheet';
import { peakWarnings } from '../../model/peak-notices';
import type { Profile } from '../../traffic/profile';
import type { PredictedBox } from './chain';
import type { Stage } from './schema';

type Named = Pick<Stage, 'stage' | 'device'>;

/** Two boxes may be of one model. */
export function stageLabel({ stage, device }: Named, all: readonly Named[]): string {
  const name = deviceName(device);
  const isShared = all.some((other) => other.stage !== stage && deviceName(other.device) === name);
  return isShared && stage === 'otherDevice' ? `The other ${name}` : name;
}

/** What both stages say, such as a remark on the traffic, is said once. */
function merged(boxes: readonly PredictedBox[], noticesOf: (box: PredictedBox) => Notice[]): Notice[] {
  const stages = boxes.map((box) => ({ stage: box.stage, device: box.prediction.device, notices: noticesOf(box) }));
  const isCommon = ({ message }: Notice): boolean =>
    stages.every(({ notices }) => notices.some((other) => other.message === message));
  const own = stages.flatMap((stage) =>
    stage.notices
      .filter((notice) => !isCommon(notice))
      .map(({ code, message }) => ({ code, message: `${stageLabel(stage, stages)}: ${message}` })),
  );
  return [...own, ...(stages[0]?.notices.filter(isCommon) ?? [])];
}

/** A recording's peak overloads a box only by the share of it that gets there. */
function warningsAtShare(
  { prediction: { warnings, peaks, scenario }, share }: PredictedBox,
  traffic: Profile,
): Notice[] {
  const atShare = peaks && {
    ...peaks,
    busiest: { ...peaks.busiest, utilisation: peaks.busiest.utilisation && share * peaks.busiest.utilisation },
  };
  const isOverload = ({ code }: Notice): boolean => code === 'peak-overload';
  return [
    ...warnings.filter((warning) => !isOverload(warning)),
    ...peakWarnings(traffic, atShare, scenario).filter(isOverload),
  ];
}

export function chainWarnings(boxes: readonly PredictedBox[], traffic: Profile): Notice[] {
  return merged(boxes, (box) => warningsAtShare(box, traffic));
}

/** What a stage bears of the scenario, in words. */
export function burdensOf({ scenario }: Stage): string[] {
  const { firewallRules, synFloodPerSecond, tlsShare, ipsecShare, instances, depthBytes, ipsRules, bypass } = scenario;
  return [
    firewallRules && `${formatNumber(firewallRules)} firewall rules`,
    synFloodPerSecond && `a flood of ${formatNumber(synFloodPerSecond)} SYNs a second`,
    tlsShare && `decrypting ${formatPercent(tlsShare)}`,
    ipsecShare && `IPsec on ${formatPercent(ipsecShare)}`,
    ((instances ?? depthBytes ?? ipsRules) !== null || bypass.length > 0) && 'the IPS tuning',
  ].filter((burden) => typeof burden === 'string');
}

export function chainAssumptions(boxes: readonly PredictedBox[]): Notice[] {
  const demands = new Set(boxes.map(({ prediction }) => prediction.demand?.bitsPerSecond));
  return [
    {
      code: 'chain',
      message:
        'Each box has its own processor, so the chain carries what the first to fill carries. Their costs do not add up.',
    },
    ...when(
      boxes.some(({ share }) => share < 1),
      'same-mix',
      'The share that reaches a box is taken to have the same mix as the whole.',
    ),
    ...when(
      demands.size > 1,
      'own-moments',
      "Each box is judged at the recording's moment that is hardest for it. Offered loads are those of the bottleneck's moment, as the whole recording grows.",
    ),
    ...merged(boxes, ({ prediction }) => prediction.assumptions),
  ];
}
