/** Turns a flow as a person types it into a bucket, and says what had to be assumed on the way. */
import { sumBy } from '../base/collections';
import type { Transport } from './classes';
import { MIN_FRAME_BYTES, TYPED_HEADER_BYTES } from './framing';
import type { Bucket, TypedFlow } from './profile';

/** A 1500-byte packet less IPv4 and TCP with timestamps. PreNIPS uses the same. */
export const DEFAULT_SEGMENT_BYTES = 1448;
/** RFC 9411's maximum segment size. */
export const LAB_SEGMENT_BYTES = 1460;
/** The GET of each transaction, as the RFC 9411 presets have it. */
export const LAB_REQUEST_BYTES = 200;
/** Three packets to open a connection and three to close it, as Beyene counted (section 2.6.1). */
export const TCP_OPEN_CLOSE_PACKETS = 6;
/** Delayed acknowledgements: one for every second data packet. */
export const DEFAULT_ACKS_PER_DATA_PACKET = 0.5;

type Size = Pick<Bucket, 'controlPackets' | 'dataPackets' | 'payloadBytes' | 'frameBytes' | 'segmentBytes'>;

const TYPED_BUCKET = { share: 1, firstPackets: 1, unrepliedRepeats: 0, endings: null, midStream: false };

function tcpControlPackets(dataPackets: number, acksPerDataPacket = DEFAULT_ACKS_PER_DATA_PACKET): number {
  return TCP_OPEN_CLOSE_PACKETS + acksPerDataPacket * dataPackets;
}

/** The same rule backwards. */
export function usualDataPackets(packets: number, acksPerDataPacket = DEFAULT_ACKS_PER_DATA_PACKET): number {
  return Math.max(0, (packets - TCP_OPEN_CLOSE_PACKETS) / (1 + acksPerDataPacket));
}

/** Of a TCP flow whose packets and payload are known: the usual share, or as many as the payload needs. */
export function likelyDataPackets(packets: number, payloadBytes: number, segmentBytes = DEFAULT_SEGMENT_BYTES): number {
  // A SYN's options look like a little payload.
  if (payloadBytes <= 2 * packets + 16) return 0;
  return Math.min(packets, Math.max(usualDataPackets(packets), Math.ceil(payloadBytes / segmentBytes)));
}

/** Each transaction has an equal part of the bytes, and ends in a packet of its own. */
function fromFlowBytes(flow: Partial<TypedFlow>, flowBytes: number, transport: Transport): Size {
  const transactions = flow.transactions ?? 1;
  const segmentBytes = flow.segmentBytes ?? DEFAULT_SEGMENT_BYTES;
  const dataPackets = transactions * Math.ceil(flowBytes / transactions / segmentBytes);
  const controlPackets =
    transport === 'tcp'
      ? (flow.controlPackets ?? tcpControlPackets(dataPackets, flow.acksPerDataPacket ?? undefined))
      : 0;
  const frame = (payload: number): number => Math.max(MIN_FRAME_BYTES, payload + TYPED_HEADER_BYTES[transport]);
  const fullPackets = Math.max(0, dataPackets - transactions);
  const lastFrames =
    dataPackets > 0 ? transactions * frame((flowBytes - fullPackets * segmentBytes) / transactions) : 0;
  const frameBytes = controlPackets * frame(0) + fullPackets * frame(segmentBytes) + lastFrames;
  return { controlPackets, dataPackets, payloadBytes: flowBytes, frameBytes, segmentBytes };
}

/** A connection of a lab test, which fetches one object in each transaction. As in a typed size, requests are left out. */
export function labConnection(objectBytes: number, transactions: number): Bucket {
  const size = fromFlowBytes({ segmentBytes: LAB_SEGMENT_BYTES, transactions }, transactions * objectBytes, 'tcp');
  return { ...TYPED_BUCKET, ...size, transactions, durationSeconds: null, assumed: ['frameBytes'] };
}

function dataPacketsAmong(packets: number, flow: TypedFlow, transport: Transport): number {
  if (transport !== 'tcp') return packets;
  if (flow.controlPackets !== null) return packets - flow.controlPackets;
  return usualDataPackets(packets, flow.acksPerDataPacket ?? undefined);
}

function fromPackets(flow: TypedFlow, packets: number, packetBytes: number, transport: Transport): Size {
  const dataPackets = dataPacketsAmong(packets, flow, transport);
  const payloadBytes = packets * Math.max(0, packetBytes - TYPED_HEADER_BYTES[transport]);
  return {
    controlPackets: packets - dataPackets,
    dataPackets,
    payloadBytes,
    frameBytes: packets * packetBytes,
    segmentBytes: dataPackets > 0 ? payloadBytes / dataPackets : null,
  };
}

function sizeOf(flow: TypedFlow, transport: Transport): Size {
  const { flowBytes, packetsPerFlow, packetBytes } = flow;
  if (flowBytes !== null) return fromFlowBytes(flow, flowBytes, transport);
  if (packetsPerFlow !== null && packetBytes !== null) return fromPackets(flow, packetsPerFlow, packetBytes, transport);
  throw new TypeError('A typed flow has no size. Parse the profile with its schema first.');
}

export function bucketOfTypedFlow(flow: TypedFlow, transport: Transport): Bucket {
  const byBytes = flow.flowBytes !== null;
  const assumed = [byBytes ? 'frameBytes' : 'payloadBytes'];
  if (byBytes && flow.segmentBytes === null) assumed.push('segmentBytes');
  if (transport === 'tcp' && flow.controlPackets === null) assumed.push('controlPackets');
  const { durationSeconds, transactions } = flow;
  return {
    ...TYPED_BUCKET,
    ...sizeOf(flow, transport),
    ...(transactions && { transactions }),
    durationSeconds,
    assumed,
  };
}

/** Our own steps through a lognormal, and how far they reach on either side. */
const SPREAD_BUCKETS = 21;
const SPREAD_DEVIATIONS = 3.5;

/** One bucket, or with a spread, lognormal sizes with the same mean. The steps reach far enough up to hold the few huge flows that carry most bytes. */
export function bucketsOfTypedFlow(flow: TypedFlow, transport: Transport): Bucket[] {
  const { sizeSpread, flowBytes } = flow;
  if (!sizeSpread || !flowBytes) return [bucketOfTypedFlow(flow, transport)];
  const steps = Array.from({ length: SPREAD_BUCKETS }, (_, at) => {
    const z = -SPREAD_DEVIATIONS + (at * (2 * SPREAD_DEVIATIONS + sizeSpread)) / (SPREAD_BUCKETS - 1);
    return { share: Math.exp(-(z ** 2) / 2), size: Math.exp(sizeSpread * z) };
  });
  const meanSize = sumBy(steps, ({ share, size }) => share * size) / sumBy(steps, ({ share }) => share);
  return steps.map(({ share, size }) => ({
    ...bucketOfTypedFlow({ ...flow, flowBytes: (flowBytes * size) / meanSize }, transport),
    share,
  }));
}
