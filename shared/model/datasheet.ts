/**
 * Costs for a sheet that has only a datasheet's figures: the firewall's four, a ceiling on bits, and the costs of
 * inspection. They are worked out when needed and never stored. All of it is ours.
 */
import { maxBy, memoised } from '../base/collections';
import { interpolate, type Point } from '../base/statistics';
import { CLAIM_LABELS, inspectionClaim, type Claim } from '../devices/claims';
import { ipsCostsSchema, NO_FIREWALL_COSTS, type Figure, type FirewallCosts, type IpsCosts } from '../devices/costs';
import type { Datasheet, Sheet } from '../devices/sheet';
import { LAYER_1_EXTRA_BYTES, MIN_FRAME_BYTES } from '../traffic/framing';
import { mixOf, packetsOf } from '../traffic/mix';
import { REFERENCE_TRAFFIC } from '../traffic/profile';
import type { Work } from '../traffic/work';
import shape from './inspection-shape.json';
import { prenips } from './prenips';
import { scaleClass } from './sheet-costs';
import { secondsOf } from './terms';

const LARGE_FRAME_BYTES = 1518;

/** The UDP tests. Fortinet counts its 64-byte figure at layer 1, which is also the cautious reading of any other's. */
const FRAME_TESTS = [
  { field: 'frame64BitsPerSecond', frameBytes: MIN_FRAME_BYTES, extraBytes: LAYER_1_EXTRA_BYTES },
  { field: 'imixBitsPerSecond', frameBytes: (7 * 64 + 4 * 594 + 1518) / 12, extraBytes: 0 },
  { field: 'frame512BitsPerSecond', frameBytes: 512, extraBytes: 0 },
  { field: 'largePacketBitsPerSecond', frameBytes: LARGE_FRAME_BYTES, extraBytes: 0 },
] as const;

/** How many later packets cost as much as a first one, on the worse of Beyene's firewalls: 665,000 / 11,250. */
const ASSUMED_FIRST_PACKET_RATIO = 59;
/**
 * If session set-up alone would use up the application-mix figure, the vendor tested with longer flows than ours.
 * Packets then still get this share of the time.
 */
const LEAST_PACKET_SHARE = 0.05;

const REFERENCE_MIX = mixOf(REFERENCE_TRAFFIC);
const REFERENCE_FLOW = REFERENCE_MIX.perFlow;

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

/** The cost of a TCP packet at which the reference traffic gives the application-mix figure back. */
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

/** Stands in for the packet cost where the session rate is a datasheet's only figure for its firewall. */
function packetCostBeside({ bitsPerSecond, label }: Claim): Figure {
  const seconds = (LEAST_PACKET_SHARE * 8 * REFERENCE_FLOW.frameBytes) / bitsPerSecond / packetsOf(REFERENCE_FLOW);
  const note = `The datasheet has no firewall throughput. Taken as a small part of the work behind the ${label} figure.`;
  return { value: seconds, origin: 'assumed', note };
}

/** The most that a firewall's own tests allow. Smaller frames never carry more bits, nor larger ones more packets. */
interface FrameCeiling {
  /** Bits a second by mean frame size. Empty where the datasheet has only a packet rate. */
  points: Point[];
  /** The highest packet rate, and the frame size from which it holds. */
  packets: { perSecond: number; fromFrameBytes: number } | null;
}

function frameCeilingOf(datasheet: Datasheet, rates: readonly PacketRate[], fastest: PacketRate | null): FrameCeiling {
  const tests = rates.flatMap((rate) =>
    rate.frameBytes === null ? [] : { x: rate.frameBytes, y: 8 * rate.frameBytes * rate.packetsPerSecond, rate },
  );
  // A test that did not reach the highest packet rate was stopped by a limit on bits, so it marks the ceiling at its size.
  const bitBound = tests.filter(({ x, rate }) => x < LARGE_FRAME_BYTES && rate !== fastest);
  const top =
    datasheet.largePacketBitsPerSecond ??
    Math.max(datasheet.applicationMixBitsPerSecond ?? 0, ...tests.map(({ y }) => y));
  // Where two figures contradict each other, the lower one holds.
  const points = [...bitBound, { x: LARGE_FRAME_BYTES, y: top }].map(({ x, y }) => ({
    x,
    y: Math.min(y, ...tests.flatMap((test) => (test.x > x ? test.y : []))),
  }));
  return {
    points: top > 0 ? points : [],
    packets: fastest && { perSecond: fastest.packetsPerSecond, fromFrameBytes: fastest.frameBytes ?? MIN_FRAME_BYTES },
  };
}

interface DerivedFirewall {
  costs: FirewallCosts;
  ceiling: FrameCeiling;
  /** The packet rate comes from large frames alone, so the real one may be far higher. */
  lacksSmallPackets: boolean;
}

function deriveFirewall(datasheet: Datasheet, inspection: Claim | null): DerivedFirewall | null {
  const rates = packetRatesOf(datasheet);
  const fastest = rates.length > 0 ? maxBy(rates, ({ packetsPerSecond }) => packetsPerSecond) : null;
  const ownUdp = fastest && derived(1 / fastest.packetsPerSecond, fastest.label);
  const standIn = inspection && datasheet.newSessionsPerSecond ? packetCostBeside(inspection) : null;
  const tcp = tcpPacketCost(datasheet) ?? ownUdp ?? standIn;
  if (!tcp) return null;
  const first = firstPacketCost(datasheet, tcp);
  return {
    costs: {
      ...NO_FIREWALL_COSTS,
      tcpFirstSeconds: first,
      tcpSubsequentSeconds: tcp,
      udpFirstSeconds: first,
      udpSubsequentSeconds: ownUdp ?? tcp,
    },
    ceiling: frameCeilingOf(datasheet, rates, fastest),
    lacksSmallPackets: rates.length === 1 && fastest?.frameBytes === LARGE_FRAME_BYTES,
  };
}

/** The costs of suricata-7.0.10@1. They are a copy, so that refitting Suricata moves no other device. */
const SURICATA_COSTS = ipsCostsSchema.parse(shape);
const SURICATA_BITS_PER_SECOND =
  (8 * REFERENCE_FLOW.frameBytes) / secondsOf(prenips(REFERENCE_MIX, SURICATA_COSTS).charges);

/**
 * Suricata's costs, scaled until the reference traffic gives the datasheet's figure back. Unrecognised traffic is
 * priced as the reference traffic is, and so is TLS once it is decrypted.
 */
function deriveInspection(bitsPerSecond: number, decrypts: boolean): IpsCosts {
  const likeHttp = decrypts ? ['other', 'tls'] : ['other'];
  const classes = SURICATA_COSTS.classes
    .filter(({ name }) => !likeHttp.includes(name))
    .map((costs) => scaleClass(costs, SURICATA_BITS_PER_SECOND / bitsPerSecond))
    .flatMap((costs) =>
      costs.name === 'http_text' ? [costs, ...likeHttp.map((name) => ({ ...costs, name }))] : costs,
    );
  return { ...SURICATA_COSTS, classes, rules: null };
}

export interface Derivation {
  firewall: DerivedFirewall | null;
  inspection: Claim | null;
  /** On the datasheet's bit rates. It is above 1 where a box was seen to carry more than they allow. */
  raisedBy: number;
}

export interface CostedSheet extends Sheet {
  /** `null` where the costs were measured. */
  derivation: Derivation | null;
  /** What caps its bit rate: the derivation, or beside measured costs, the datasheet's tests by frame size. */
  claims: Derivation | null;
}

/** Measured costs tell how a device takes other traffic than a figure's, so only the figures for plain frames hold. */
function frameClaimsOf({ datasheet, scaling }: Sheet): Derivation | null {
  const firewall = datasheet && deriveFirewall({ ...datasheet, applicationMixBitsPerSecond: null }, null);
  return firewall && { firewall, inspection: null, raisedBy: scaling?.datasheetFactor ?? 1 };
}

export const withCosts = memoised((sheet: Sheet): CostedSheet => {
  const { datasheet, scaling } = sheet;
  const hasCosts = sheet.firewall !== null || sheet.ips !== null;
  if (!datasheet || (hasCosts && !scaling?.isFromDatasheet))
    return { ...sheet, derivation: null, claims: frameClaimsOf(sheet) };
  const inspection = inspectionClaim(sheet);
  const firewall = deriveFirewall(datasheet, inspection);
  const derivation = { firewall, inspection, raisedBy: scaling?.datasheetFactor ?? 1 };
  // A scaled sheet holds the derived costs already, times its factor.
  if (hasCosts) return { ...sheet, derivation, claims: derivation };
  return {
    ...sheet,
    firewall: firewall?.costs ?? null,
    ips: inspection && deriveInspection(inspection.bitsPerSecond, sheet.features.includes('tls')),
    accuracy: null,
    derivation,
    claims: derivation,
  };
});

/** The datasheet's own bit rate at this frame size, which no estimate exceeds. Infinite where it has none. */
export function claimedBitRate({ firewall, inspection, raisedBy }: Derivation, meanFrameBytes: number): number {
  const { points = [], packets } = firewall?.ceiling ?? {};
  const byBits = points.length > 0 ? interpolate(points, meanFrameBytes) : Infinity;
  const byPackets = packets ? 8 * packets.perSecond * Math.max(meanFrameBytes, packets.fromFrameBytes) : Infinity;
  return raisedBy * Math.min(byBits, byPackets, inspection?.bitsPerSecond ?? Infinity);
}

/**
 * The flows a second that the application-mix figure allows. At a higher rate they would outdo its test in bits, in
 * packets and in new sessions, all at once.
 */
export function claimedMixRate({ applicationMixBitsPerSecond }: Datasheet, perFlow: Work): number {
  const tested = (applicationMixBitsPerSecond ?? Infinity) / (8 * REFERENCE_FLOW.frameBytes);
  const kinds = [(work: Work) => work.frameBytes, packetsOf, (work: Work) => work.firstPackets];
  return tested * Math.max(...kinds.map((amountIn) => amountIn(REFERENCE_FLOW) / amountIn(perFlow)));
}
