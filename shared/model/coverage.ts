/** Whether traffic lies within what a fitted sheet was measured on. Its cross-validated error holds only there. */
import { sumBy } from '../base/collections';
import { formatBytes, formatList, formatNumber, formatPercent } from '../base/format';
import { when } from '../base/notice';
import type { Notice } from '../base/schema';
import type { Sheet } from '../devices/sheet';
import { packetsOf, type Mix } from '../traffic/mix';
import type { Scenario } from './scenario';

/** Flow sizes span many powers of ten, and packet sizes little more than one. */
const SLACK = { flowBytes: 2, packetBytes: 1.25 };
const NOTABLE_SHARE = 0.25;

export function coverageWarnings({ accuracy }: Sheet, mix: Mix, { firewallRules }: Scenario): Notice[] {
  const { flowBytes, packetBytes, rules } = accuracy?.measuredOn ?? {};
  const isOutside = (value: number, { min, max }: { min: number; max: number }, slack: number): boolean =>
    value < min / slack || value > max * slack;
  const outsidePackets = sumBy(mix.classes, ({ flowShare, buckets }) =>
    sumBy(buckets, (bucket) =>
      flowBytes && isOutside(bucket.payloadBytes, flowBytes, SLACK.flowBytes)
        ? flowShare * bucket.share * packetsOf(bucket)
        : 0,
    ),
  );
  const share = outsidePackets / packetsOf(mix.perFlow);
  const meanPacket = mix.perFlow.frameBytes / packetsOf(mix.perFlow);
  const departures = [
    flowBytes &&
      share > NOTABLE_SHARE &&
      `${formatPercent(share, 2)} of the packets are in flows well outside ${formatBytes(flowBytes.min)} to ${formatBytes(flowBytes.max)}`,
    packetBytes &&
      isOutside(meanPacket, packetBytes, SLACK.packetBytes) &&
      `the mean packet is outside ${formatBytes(packetBytes.min)} to ${formatBytes(packetBytes.max)}`,
    rules &&
      firewallRules !== null &&
      isOutside(firewallRules, rules, 1) &&
      `the rule count is outside ${formatNumber(rules.min)} to ${formatNumber(rules.max)}`,
  ].filter((departure) => typeof departure === 'string');
  return when(
    departures.length > 0,
    'outside-measurements',
    () =>
      `This lies outside what the sheet was measured on: ${formatList(departures)}. The error may be larger than the range.`,
  );
}
