/** A firewall's four costs and its bit-rate ceiling, from the figures of its datasheet. All of it is ours. */
import { maxBy } from '../../base/collections';
import { CLAIM_LABELS } from '../../devices/claims';
import type { Figure, FirewallCosts } from '../../devices/costs';
import type { Datasheet } from '../../devices/sheet';
import { LAYER_1_EXTRA_BYTES, MIN_FRAME_BYTES } from '../../traffic/framing';
import { mixOf, packetsOf } from '../../traffic/mix';
import { REFERENCE_TRAFFIC } from '../../traffic/profile';
import type { Point } from '../interpolate';

const LARGE_FRAME_BYTES = 1518;

/** The UDP tests. Fortinet counts its 64-byte figure at layer 1, which is also the cautious reading of any other's. */
const FRAME_TESTS = [
  { field: 'frame64BitsPerSecond', frameBytes: MIN_FRAME_BYTES, extraBytes: LAYER_1_EXTRA_BYTES },
  { field: 'imixBitsPerSecond', frameBytes: (7 * 64 + 4 * 594 + 1518) / 12, extraBytes: 0 },
  { field: 'frame512BitsPerSecond', frameBytes: 512, extraBytes: 0 },
  { field: 'largePacketBitsPerSecond', frameBytes: LARGE_FRAME_BYTES, extraBytes: 0 },
] as const;

/** A first packet against a later one, on the worse of Beyene's two firewalls: 665,000 packets/s to 11,250 sessions/s. */
const ASSUMED_FIRST_PACKET_RATIO = 59;
/** Left for packets where set-up alone would use up the application-mix figure, whose flows must then be longer than ours. */
const LEAST_PACKET_SHARE = 0.05;

const REFERENCE_FLOW = mixOf(REFERENCE_TRAFFIC).perFlow;

interface PacketRate {
  label: string;
  packetsPerSecond: number;
  /** `null` for a stated packet rate. */
  frameBytes: number | null;
}

function packetRatesOf(datasheet: Datasheet): PacketRate[] {
  const { packetsPerSecond: stated } = datasheet;
  const implied = FRAME_TESTS.flatMap(({ field, frameBytes, extraBytes }) => {
    const bitsPerSecond = datasheet[field];
    if (bitsPerSecond === null) return [];
    return {
      label: CLAIM_LABELS[field],
      packetsPerSecond: bitsPerSecond / (8 * (frameBytes + extraBytes)),
      frameBytes,
    };
  });
  return stated
    ? [{ label: CLAIM_LABELS.packetsPerSecond, packetsPerSecond: stated, frameBytes: null }, ...implied]
    : implied;
}

function derived(value: number, label: string): Figure {
  return { value, origin: 'derived', note: `From the datasheet's figure for ${label}.` };
}

/** So that the reference traffic gives the application-mix figure back. */
function tcpPacketCost({ applicationMixBitsPerSecond, newSessionsPerSecond }: Datasheet): Figure | null {
  if (applicationMixBitsPerSecond === null) return null;
  const flowSeconds = (8 * REFERENCE_FLOW.frameBytes) / applicationMixBitsPerSecond;
  const packets = packetsOf(REFERENCE_FLOW) - 1;
  const seconds = newSessionsPerSecond
    ? Math.max(flowSeconds - 1 / newSessionsPerSecond, LEAST_PACKET_SHARE * flowSeconds) / packets
    : flowSeconds / (packets + ASSUMED_FIRST_PACKET_RATIO);
  return derived(seconds, CLAIM_LABELS.applicationMixBitsPerSecond);
}

function firstPacketCost({ newSessionsPerSecond }: Datasheet, packet: Figure): Figure {
  if (newSessionsPerSecond) return derived(1 / newSessionsPerSecond, CLAIM_LABELS.newSessionsPerSecond);
  const note = `The datasheet has no session rate. Taken as ${ASSUMED_FIRST_PACKET_RATIO} later packets.`;
  return { value: ASSUMED_FIRST_PACKET_RATIO * packet.value, origin: 'assumed', note };
}

export interface DerivedFirewall {
  costs: FirewallCosts;
  /** Bits a second by mean frame size. Empty where the datasheet has only a packet rate. */
  ceiling: Point[];
  /** The packet rate comes from large frames alone, so the real one may be far higher. */
  lacksSmallPackets: boolean;
}

export function deriveFirewall(datasheet: Datasheet): DerivedFirewall | null {
  const rates = packetRatesOf(datasheet);
  const fastest = rates.length > 0 ? maxBy(rates, ({ packetsPerSecond }) => packetsPerSecond) : null;
  const ownUdp = fastest && derived(1 / fastest.packetsPerSecond, fastest.label);
  const tcp = tcpPacketCost(datasheet) ?? ownUdp;
  if (!tcp) return null;
  const first = firstPacketCost(datasheet, tcp);

  // A test that stayed below the best packet rate ran into a limit on bits instead.
  const tests = rates.flatMap(({ frameBytes, packetsPerSecond }) =>
    frameBytes === null ? [] : { x: frameBytes, y: 8 * frameBytes * packetsPerSecond, packetsPerSecond },
  );
  const bitBound = tests.filter(
    (test) => test.x < LARGE_FRAME_BYTES && test.packetsPerSecond !== fastest?.packetsPerSecond,
  );
  const top = Math.max(datasheet.applicationMixBitsPerSecond ?? 0, ...tests.map(({ y }) => y));
  return {
    costs: {
      tcpFirstSeconds: first,
      tcpSubsequentSeconds: tcp,
      udpFirstSeconds: first,
      udpSubsequentSeconds: ownUdp ?? tcp,
      perRuleSeconds: null,
      rulePoints: [],
    },
    ceiling: top > 0 ? [...bitBound, { x: LARGE_FRAME_BYTES, y: top }] : [],
    lacksSmallPackets: rates.length === 1 && fastest?.frameBytes === LARGE_FRAME_BYTES,
  };
}
