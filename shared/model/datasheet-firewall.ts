/** A firewall's four costs and its ceiling on bits, from a datasheet's figures. All of it is ours. */
import { compact, maxBy } from '../base/collections';
import { interpolate, type Point } from '../base/statistics';
import { CLAIM_LABELS, type ClaimField } from '../devices/claims';
import { NO_FIREWALL_COSTS, type Figure, type FirewallCosts } from '../devices/costs';
import type { Datasheet } from '../devices/sheet';
import { meanFrameOf, packetsOf } from '../traffic/mix';
import { LARGE_FRAME_BYTES, testsOf, type Test } from './datasheet-tests';

const FRAME_FIELDS = [
  'frame64BitsPerSecond',
  'imixBitsPerSecond',
  'frame512BitsPerSecond',
  'largePacketBitsPerSecond',
] as const;
/** The firewall forwarded the traffic of these tests too, so it is at least as fast as they show. */
const FURTHER_FIELDS = [
  'ipsBitsPerSecond',
  'ngfwBitsPerSecond',
  'threatBitsPerSecond',
  'tlsBitsPerSecond',
  'ipsecBitsPerSecond',
  'ipsecImixBitsPerSecond',
] as const;

/** How many later packets cost as much as a first one, on the worse of Beyene's firewalls: 665,000 / 11,250. */
const ASSUMED_FIRST_PACKET_RATIO = 59;
/**
 * If session set-up alone would use up a figure, the vendor tested with longer flows than ours. Packets then still get
 * this share of the time.
 */
const LEAST_PACKET_SHARE = 0.05;

const packetRateOf = ({ bitsPerSecond, perFlow }: Test): number => bitsPerSecond / (8 * meanFrameOf(perFlow));

/** The most that a firewall's own tests allow. Smaller frames never carry more bits, nor larger ones more packets. */
export interface FrameCeiling {
  /** Bits a second by mean frame size. Empty where the datasheet has only a packet rate. */
  points: Point[];
  /** The test with the highest packet rate, which holds from its frame size up. */
  fastest: Test | null;
}

export function frameCeilingOf(datasheet: Datasheet): FrameCeiling {
  const tests = testsOf(datasheet, FRAME_FIELDS);
  const all = [...testsOf(datasheet, ['packetsPerSecond']), ...tests];
  const fastest = all.length > 0 ? maxBy(all, packetRateOf) : null;
  const pointOf = ({ perFlow, bitsPerSecond }: Test): Point => ({ x: meanFrameOf(perFlow), y: bitsPerSecond });
  const large = tests.find(({ field }) => field === 'largePacketBitsPerSecond');
  const top = Math.max(datasheet.applicationMixBitsPerSecond ?? 0, ...tests.map(({ bitsPerSecond }) => bitsPerSecond));
  // A test that did not reach the highest packet rate was stopped by a limit on bits, so it marks the ceiling at its size.
  // So does the fastest, where smaller frames were slower.
  const bitBound = tests.filter((test, at) => test !== large && (test !== fastest || at > 0)).map(pointOf);
  // Where two figures contradict each other, the lower one holds.
  const points = [...bitBound, large ? pointOf(large) : { x: LARGE_FRAME_BYTES, y: top }].map(({ x, y }) => ({
    x,
    y: Math.min(y, ...tests.map(pointOf).flatMap((test) => (test.x > x ? test.y : []))),
  }));
  return { points: top > 0 ? points : [], fastest };
}

/** Infinite where the datasheet has no such figure. */
export function forwardedBitRate({ points, fastest }: FrameCeiling, meanFrameBytes: number): number {
  const byBits = points.length > 0 ? interpolate(points, meanFrameBytes) : Infinity;
  const byPackets = fastest
    ? fastest.bitsPerSecond * Math.max(1, meanFrameBytes / meanFrameOf(fastest.perFlow))
    : Infinity;
  return Math.min(byBits, byPackets);
}

/**
 * `null` for a datasheet that says nothing of a firewall.
 * @param estimated The figures in it that its vendor does not print.
 */
export function firewallCostsOf(datasheet: Datasheet, estimated: readonly ClaimField[]): FirewallCosts | null {
  const { newSessionsPerSecond: sessions } = datasheet;
  const costFrom = (field: ClaimField, value: number): Figure =>
    estimated.includes(field)
      ? { value, origin: 'assumed', note: `From an estimate of the figure for ${CLAIM_LABELS[field]}.` }
      : { value, origin: 'derived', note: `From the datasheet's figure for ${CLAIM_LABELS[field]}.` };
  /** The cost of a later packet at which a test's traffic gives its figure back. */
  const packetCostIn = ({ field, perFlow, bitsPerSecond }: Test): Figure => {
    const flowSeconds = (8 * perFlow.frameBytes) / bitsPerSecond;
    const packets = packetsOf(perFlow) - 1;
    return costFrom(
      field,
      sessions
        ? Math.max(flowSeconds - 1 / sessions, LEAST_PACKET_SHARE * flowSeconds) / packets
        : flowSeconds / (packets + ASSUMED_FIRST_PACKET_RATIO),
    );
  };
  const cheapest = (tests: readonly Test[]): Figure | null =>
    tests.length > 0 ? maxBy(tests.map(packetCostIn), ({ value }) => -value) : null;

  const own = testsOf(datasheet, ['packetsPerSecond', ...FRAME_FIELDS]);
  const mixed = cheapest(testsOf(datasheet, ['applicationMixBitsPerSecond']));
  const further = testsOf(
    datasheet,
    FURTHER_FIELDS.filter((field) => !estimated.includes(field)),
  );
  const inspected = cheapest(further.filter(({ field }) => !field.startsWith('ipsec')));
  // Without a figure of the firewall's own, its packets are a small part of an inspection's work, and only its sessions count.
  const standIn: Figure | null =
    inspected && sessions && !estimated.includes('newSessionsPerSecond')
      ? { ...inspected, value: LEAST_PACKET_SHARE * inspected.value, origin: 'assumed' }
      : null;
  const tcp = mixed ?? (own.length > 0 ? cheapest([...own, ...further]) : standIn);
  if (!tcp) return null;
  const udpTests = [...own, ...further.filter(({ isTcp }) => !isTcp)];
  const udp = maxBy(compact([cheapest(udpTests), own.length === 0 && tcp]), ({ value }) => -value);
  const note = `The datasheet has no session rate. Taken as ${ASSUMED_FIRST_PACKET_RATIO} later packets.`;
  const first: Figure = sessions
    ? costFrom('newSessionsPerSecond', 1 / sessions)
    : { value: ASSUMED_FIRST_PACKET_RATIO * tcp.value, origin: 'assumed', note };
  return {
    ...NO_FIREWALL_COSTS,
    tcpFirstSeconds: first,
    tcpSubsequentSeconds: tcp,
    udpFirstSeconds: first,
    udpSubsequentSeconds: udp,
  };
}
