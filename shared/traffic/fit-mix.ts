/** Stretches a site's mix until it gives the counters that are known. */
import { sumBy } from '../base/collections';
import { DEFAULT_MTU_BYTES, frameBytesOf, MIN_FRAME_BYTES, TYPED_HEADER_BYTES } from './framing';
import type { TrafficClass } from './profile';
import { SITES, type SiteFlow, type SiteKind } from './sites';
import { TIMEOUTS } from './timeouts';
import { likelyDataPackets, usualDataPackets } from './typed-flow';

interface Totals {
  /** Layer 2, both directions summed. */
  bitsPerSecond: number;
  packetsPerSecond?: number | null;
  newSessionsPerSecond?: number | null;
  openSessions?: number | null;
}

const FULL_FRAME_BYTES = frameBytesOf(DEFAULT_MTU_BYTES);
/** Flows this short are DNS. They are left as they are, for as long as changing the other flows is enough. */
const QUERY_PACKETS = 2;

const meanOf = (mix: readonly SiteFlow[], valueOf: (flow: SiteFlow) => number): number =>
  sumBy(mix, (flow) => flow.share * valueOf(flow));
export const meanPackets = (mix: readonly SiteFlow[]): number => meanOf(mix, (flow) => flow.packetsPerFlow);
const meanBytes = (mix: readonly SiteFlow[]): number => meanOf(mix, (flow) => flow.packetsPerFlow * flow.packetBytes);

/** Scales each flow's distance from `anchor`, so that a mean that is linear in the field reaches its target. */
function stretch(
  mix: readonly SiteFlow[],
  field: 'packetsPerFlow' | 'packetBytes',
  anchor: number,
  measure: (mix: readonly SiteFlow[]) => number,
  target: number,
): SiteFlow[] {
  const scaled = (factor: number): SiteFlow[] =>
    mix.map((flow) => ({ ...flow, [field]: anchor + factor * (flow[field] - anchor) }));
  const atAnchor = measure(scaled(0));
  return scaled(Math.max(0, (target - atAnchor) / (measure(mix) - atAnchor)));
}

function withMean(mix: readonly SiteFlow[], measure: (mix: readonly SiteFlow[]) => number, target: number): SiteFlow[] {
  const queriesOnly = measure(mix.map((flow) => ({ ...flow, packetsPerFlow: QUERY_PACKETS })));
  return stretch(mix, 'packetsPerFlow', target > queriesOnly ? QUERY_PACKETS : 1, measure, target);
}

function withPacketBytes(mix: readonly SiteFlow[], bytes: number): SiteFlow[] {
  const isLarger = bytes > meanBytes(mix) / meanPackets(mix);
  const anchor = isLarger ? Math.max(FULL_FRAME_BYTES, bytes) : MIN_FRAME_BYTES;
  return stretch(mix, 'packetBytes', anchor, meanBytes, bytes * meanPackets(mix));
}

/** Little's law, less the time that a session waits in the table after its last packet. */
function withHeldSeconds(mix: readonly SiteFlow[], seconds: number): SiteFlow[] {
  const { tcpClosedSeconds, udpSeconds } = TIMEOUTS.default;
  const waitSeconds = meanOf(mix, ({ transport }) => (transport === 'tcp' ? tcpClosedSeconds : udpSeconds));
  const factor = Math.max(0, seconds - waitSeconds) / meanOf(mix, (flow) => flow.durationSeconds);
  return mix.map((flow) => ({ ...flow, durationSeconds: Math.min(1e9, factor * flow.durationSeconds) }));
}

export function classOf(flow: SiteFlow, flowsPerSecond: number): TrafficClass {
  const { name, transport, packetsPerFlow, packetBytes, durationSeconds } = flow;
  const payloadBytes = packetsPerFlow * (packetBytes - TYPED_HEADER_BYTES.tcp);
  const dataPackets = likelyDataPackets(packetsPerFlow, payloadBytes);
  // Left to the usual rule where the payload fits it, so that it follows later edits.
  const controlPackets =
    transport === 'tcp' && dataPackets > usualDataPackets(packetsPerFlow) ? packetsPerFlow - dataPackets : null;
  const size = { packetsPerFlow, packetBytes, flowBytes: null, segmentBytes: null, sizeSpread: null };
  const typed = { ...size, controlPackets, acksPerDataPacket: null, transactions: null, durationSeconds };
  return { name, transport, share: null, flowsPerSecond, origin: 'assumed', typed, buckets: null };
}

/** The totals must be possible: at least 64 bytes to a packet, and a packet to a session. */
export function fitMix(site: SiteKind, totals: Totals): TrafficClass[] {
  const { bitsPerSecond, packetsPerSecond, newSessionsPerSecond, openSessions } = totals;
  const bytesPerSecond = bitsPerSecond / 8;
  let mix = SITES[site].flows;
  if (newSessionsPerSecond && packetsPerSecond)
    mix = withMean(mix, meanPackets, packetsPerSecond / newSessionsPerSecond);
  else if (newSessionsPerSecond) mix = withMean(mix, meanBytes, bytesPerSecond / newSessionsPerSecond);
  // Sessions alone may call for smaller packets too, once every flow is down to one.
  const packets = packetsPerSecond || (newSessionsPerSecond && newSessionsPerSecond * meanPackets(mix));
  if (packets) mix = withPacketBytes(mix, bytesPerSecond / packets);
  const flowsPerSecond = bytesPerSecond / meanBytes(mix);
  if (openSessions) mix = withHeldSeconds(mix, openSessions / flowsPerSecond);
  return mix.map((flow) => classOf(flow, flow.share * flowsPerSecond));
}
