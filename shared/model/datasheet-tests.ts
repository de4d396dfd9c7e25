/** The traffic that each figure of a datasheet was measured on, as far as its vendor tells. */
import { cached } from '../base/collections';
import type { ClaimField } from '../devices/claims';
import type { Datasheet } from '../devices/sheet';
import { LAYER_1_EXTRA_BYTES, MIN_FRAME_BYTES } from '../traffic/framing';
import { mixOf } from '../traffic/mix';
import { REFERENCE_TRAFFIC, singleClassProfile, type Profile } from '../traffic/profile';
import type { Work } from '../traffic/work';

export const LARGE_FRAME_BYTES = 1518;
export const IMIX_FRAME_BYTES = (7 * 64 + 4 * 594 + 1518) / 12;

/** So many that opening the session counts for nothing. */
const ENDLESS_PACKETS = 1e9;

export const udpFrames = cached((packetBytes: number): Profile =>
  singleClassProfile(`${Math.round(packetBytes)}-byte UDP frames`, {
    name: 'udp_bulk',
    transport: 'udp',
    typed: { packetsPerFlow: ENDLESS_PACKETS, packetBytes },
  }),
);

function tcpFlows(name: string, flowBytes: number): Profile {
  return singleClassProfile(name, { name: 'http_text', transport: 'tcp', typed: { flowBytes, segmentBytes: 1460 } });
}

/** By `largePacketBasis`. Any other means 1,518-byte UDP frames. */
const LARGE_PACKET_TESTS = new Map([
  ['http512k', tcpFlows('512 kB web pages', 512_000)],
  ['iperf3', tcpFlows('bulk TCP', 1460 * ENDLESS_PACKETS)],
]);

const SYNS = singleClassProfile('connections without data', {
  name: 'other',
  transport: 'tcp',
  typed: { packetsPerFlow: 1, packetBytes: MIN_FRAME_BYTES },
});

export function testTrafficOf(field: ClaimField, datasheet: Datasheet): Profile {
  const { largePacketBasis, applicationMixBitsPerSecond, ipsecFrameBytes } = datasheet;
  switch (field) {
    case 'newSessionsPerSecond':
      return SYNS;
    case 'packetsPerSecond':
    case 'frame64BitsPerSecond':
      return udpFrames(MIN_FRAME_BYTES);
    case 'frame512BitsPerSecond':
      return udpFrames(512);
    case 'imixBitsPerSecond':
    case 'ipsecImixBitsPerSecond':
      return udpFrames(IMIX_FRAME_BYTES);
    case 'largePacketBitsPerSecond':
      // Beside an application-mix figure, it must have been measured on something easier.
      if (largePacketBasis === 'unstated' && applicationMixBitsPerSecond === null) return REFERENCE_TRAFFIC;
      return LARGE_PACKET_TESTS.get(largePacketBasis?.toLowerCase() ?? '') ?? udpFrames(LARGE_FRAME_BYTES);
    case 'ipsecBitsPerSecond':
      return ipsecFrameBytes === null ? REFERENCE_TRAFFIC : udpFrames(ipsecFrameBytes);
    default:
      return REFERENCE_TRAFFIC;
  }
}

/** A figure as a load: its test's mean flow, so many times a second. */
export interface Test {
  field: ClaimField;
  isTcp: boolean;
  perFlow: Work;
  /** At layer 2. */
  bitsPerSecond: number;
}

/** Fortinet counts 84 bytes for a 64-byte frame, which is also the cautious reading of another's figure. MikroTik does not. */
export function countsAtLayer1({ frame64BitsPerSecond, largePacketBasis }: Datasheet): boolean {
  return frame64BitsPerSecond !== null && largePacketBasis !== 'rfc2544-1518';
}

/** What one unit of a figure is in bits a second at layer 2. */
function bitsPerUnit(field: ClaimField, datasheet: Datasheet): number {
  if (field === 'newSessionsPerSecond' || field === 'packetsPerSecond') return 8 * MIN_FRAME_BYTES;
  const isAtLayer1 = field === 'frame64BitsPerSecond' && countsAtLayer1(datasheet);
  return isAtLayer1 ? MIN_FRAME_BYTES / (MIN_FRAME_BYTES + LAYER_1_EXTRA_BYTES) : 1;
}

/** Those of these figures that a datasheet has. */
export function testsOf(datasheet: Datasheet, fields: readonly ClaimField[]): Test[] {
  return fields.flatMap((field) => {
    const figure = datasheet[field];
    if (figure === null) return [];
    const traffic = testTrafficOf(field, datasheet);
    const isTcp = traffic.classes.some(({ transport }) => transport === 'tcp');
    return { field, isTcp, perFlow: mixOf(traffic).perFlow, bitsPerSecond: figure * bitsPerUnit(field, datasheet) };
  });
}

/** The share of IPsec's time on a large frame that goes on the packet, and not on its bytes. IMIX then gets a third. */
const IPSEC_PACKET_SHARE = 0.7;

/** IPsec's time for a frame of this size, over its time for a large one. */
export function relativeIpsecTime(frameBytes: number): number {
  return IPSEC_PACKET_SHARE + ((1 - IPSEC_PACKET_SHARE) * frameBytes) / LARGE_FRAME_BYTES;
}
