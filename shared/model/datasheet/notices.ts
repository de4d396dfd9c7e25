/** What a prediction from a datasheet owns up to, and what the vendor could tell to firm it up. */
import { formatBitRate, formatNumber } from '../../base/format';
import { when } from '../../base/notice';
import type { Notice } from '../../base/schema';
import type { Prediction } from '../prediction';
import type { Derivation, PricedSheet } from './derive';

export function derivationWarnings({ derivation, datasheet }: PricedSheet, isFirewallBound: boolean): Notice[] {
  return [
    ...when(
      derivation,
      'derived-sheet',
      'The figure is derived from an unverified datasheet, not from measurements, so go by the range.',
    ),
    ...when(
      isFirewallBound && derivation?.firewall?.lacksSmallPackets,
      'no-small-packets',
      'The packet rate comes from the large-packet figure, and is only a lower bound. Firewalls with ASICs exceed it 15 to 18 times.',
    ),
    ...when(
      derivation?.firewall && !datasheet?.newSessionsPerSecond,
      'no-session-rate',
      'The datasheet has no rate of new sessions, so their cost is an assumption. On short flows it may be far off.',
    ),
  ];
}

export function derivationAssumptions({ derivation, datasheet }: PricedSheet): Notice[] {
  const { firewall, inspection } = derivation ?? {};
  return [
    ...when(
      inspection,
      'inspection-shape',
      `Inspection costs are those that we measured on Suricata, scaled until web pages of 64 kB give the ${inspection?.label} ` +
        `figure of ${formatBitRate(inspection?.bitsPerSecond ?? 0)}. Other traffic may get less than that, but never more.`,
    ),
    ...when(
      inspection && firewall,
      'lower-engine',
      "The inspection figure includes the firewall's work, so the slower of the two engines is taken, not their sum.",
    ),
    ...when(firewall, 'udp-sessions', 'A new UDP session is taken to cost as much as a new TCP session.'),
    ...when(
      firewall && datasheet?.frame64BitsPerSecond,
      'layer-1-figure',
      'The 64-byte figure is taken to count 84 bytes a frame, with preamble and gap.',
    ),
  ];
}

type Result = Pick<Prediction, 'capacity' | 'limitedBy' | 'limits' | 'singleFlow'>;

/** The most telling first. */
export function vendorQuestions(
  { firewall, inspection }: Derivation,
  { capacity, limitedBy, limits, singleFlow }: Result,
): string[] {
  const has = (kind: Prediction['limitedBy']): boolean => limits.some((limit) => limit.kind === kind);
  const on = inspection ? `with ${inspection.label} on` : 'with a realistic rule list';
  const sessions = `${formatNumber(capacity.tcpFlowsPerSecond, 2)} TCP and ${formatNumber(capacity.udpFlowsPerSecond, 2)} UDP`;
  const questions: [isRelevant: unknown, question: string][] = [
    [true, `The loss-free throughput on this traffic mix ${on}, or a measured cost sheet for this configuration.`],
    [
      inspection,
      `The traffic, rule set and firmware behind the ${inspection?.label} figure, and how much of each flow was inspected.`,
    ],
    [true, `New TCP and UDP sessions a second ${on}. At the estimate, this traffic opens ${sessions}.`],
    [firewall?.lacksSmallPackets, 'Packets a second on 64-byte frames.'],
    [has('tls'), 'The ciphers and object size behind the TLS decryption figure, and handshakes a second.'],
    [has('ipsec'), 'The cipher and packet size behind the IPsec figure.'],
    [
      limitedBy === 'session-table',
      'The default session timeouts, and the size of the session table in this configuration.',
    ],
    [!singleFlow, 'The most that a single flow can get.'],
    [!has('ports'), 'The number and speed of the ports.'],
  ];
  return questions.flatMap(([isRelevant, question]) => (isRelevant ? question : []));
}
