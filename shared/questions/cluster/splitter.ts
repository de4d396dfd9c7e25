/**
 * The formulas of Digenis and the active splitter: the splitter's memory and delay, a sensor's return path, early
 * filtering and locality buffers.
 */
import { sumBy } from '../../base/collections';
import { interpolate } from '../../base/statistics';
import type { Sheet } from '../../devices/sheet';
import { assess } from '../../model/assess';
import { withCosts } from '../../model/datasheet';
import { PLAIN_SCENARIO, type Scenario } from '../../model/scenario';
import { tuningOf } from '../../model/tuning';
import { ETHERNET_HEADER_BYTES, frameBytesOf } from '../../traffic/framing';
import { packetsOf } from '../../traffic/mix';
import { REFERENCE_TRAFFIC } from '../../traffic/profile';
import { PAPER_LOCALITY_CUT } from '../choices';
import type { ClusterSettings } from './schema';

/** The splitter holds each packet until its sensor has answered. */
export function splitterMemoryBytes(bitsPerSecond: number, longestDelaySeconds: number): number {
  return (bitsPerSecond * longestDelaySeconds) / 8;
}

export function tcpFlowBitsPerSecond(windowBytes: number, roundTripSeconds: number): number {
  return (8 * windowBytes) / roundTripSeconds;
}

export interface PacketKind {
  /** Only the ratios among the kinds count, of both. */
  packets: number;
  costSeconds: number;
}

/**
 * Ours: the mean time that a packet spends in an M/G/1 queue and its server, by Pollaczek and Khinchine.
 * `null` where the queue grows without end.
 */
export function mg1DelaySeconds(
  packetsPerSecond: number,
  utilisation: number,
  kinds: readonly PacketKind[],
): number | null {
  if (utilisation >= 1) return null;
  const moment = (power: number): number => sumBy(kinds, ({ packets, costSeconds }) => packets * costSeconds ** power);
  const spread = moment(1) > 0 ? (moment(2) * moment(0)) / moment(1) ** 2 : 1;
  return (utilisation / packetsPerSecond) * (1 + (utilisation * spread) / (2 * (1 - utilisation)));
}

// The return path (Digenis, section 2): what an inline sensor pays to tell the splitter that a packet may pass.

export interface TransmitCosts {
  perFrameSeconds: number;
  perByteSeconds: number;
}

export interface Frames {
  packets: number;
  frameBytes: number;
}

/** An Ethernet header, a count of two bytes, and four for each packet's id. */
export function acknowledgementBytes(factor: number): number {
  return ETHERNET_HEADER_BYTES + 2 + 4 * factor;
}

/**
 * The sheet's own, or `transmitShare` of its cost on the reference traffic, half by frames and half by bytes. Instances
 * share them, as they do every cost.
 */
export function transmitCostsOf(sheet: Sheet, scenario: Scenario, transmitShare: number): TransmitCosts {
  const { secondsPerFlow, workload } = assess(sheet, REFERENCE_TRAFFIC, { ...PLAIN_SCENARIO, terms: scenario.terms });
  const { perFlow } = workload.mix;
  const half = (transmitShare * secondsPerFlow) / 2;
  const speedUp = tuningOf(withCosts(sheet), scenario).speedUp.value;
  return {
    perFrameSeconds: (sheet.ips?.transmitPerFrameSeconds?.value ?? half / packetsOf(perFlow)) / speedUp,
    perByteSeconds: (sheet.ips?.transmitPerByteSeconds?.value ?? half / perFlow.frameBytes) / speedUp,
  };
}

export function returnSeconds(
  { packets, frameBytes }: Frames,
  { perFrameSeconds, perByteSeconds }: TransmitCosts,
  { returnPath, acknowledgementFactor: factor }: Pick<ClusterSettings, 'returnPath' | 'acknowledgementFactor'>,
): number {
  if (returnPath === 'none') return 0;
  if (returnPath === 'packets') return packets * perFrameSeconds + frameBytes * perByteSeconds;
  const bytes = frameBytesOf(acknowledgementBytes(factor) - ETHERNET_HEADER_BYTES);
  return (packets / factor) * (perFrameSeconds + bytes * perByteSeconds);
}

/** The first packet of a batch waits for all the others. */
export function acknowledgementDelaySeconds(factor: number, packetsPerSecond: number): number {
  return (factor - 1) / packetsPerSecond;
}

// Early filtering (the active splitter, section 3.1): packets without payload never reach a sensor.

/** The paper's header rules matched under 1% of all packets. So even a scan is taken to leave that much. */
const MOST_FILTERED = 0.99;

/** Of the packets without payload. */
export function filteredShare(
  { packets, control }: { packets: number; control: Pick<Frames, 'packets'> },
  { earlyFiltering, headerRuleShare }: Pick<ClusterSettings, 'earlyFiltering' | 'headerRuleShare'>,
): number {
  return earlyFiltering ? Math.min(1 - headerRuleShare, (MOST_FILTERED * packets) / control.packets) : 0;
}

/**
 * The share of a sensor's time that is saved.
 * @param removed The filtered packets' share of the sheet's costs, and of the packets.
 * @param unpricedReceiveShare Of the whole time, what the sheet leaves out for receiving, spread evenly over packets.
 */
export function earlyFilteringCut(removed: { cost: number; packets: number }, unpricedReceiveShare: number): number {
  return (1 - unpricedReceiveShare) * removed.cost + unpricedReceiveShare * removed.packets;
}

// Locality buffers (the active splitter, section 3.2): batches of one kind of packet keep its rules in the cache.

type Measured = Record<number, number>;
type Buffers = Pick<ClusterSettings, 'localityBuffers' | 'localityBufferBytes'>;

/** Cuts in user time. Each series varies one thing from 4 sensors and 16 buffers of 256 KiB. */
const BY_SENSORS: Measured = { 1: 0.138, 4: PAPER_LOCALITY_CUT, 8: 0.114 };
const BY_BUFFERS: Measured = { 4: 0.068, 16: PAPER_LOCALITY_CUT, 32: 0.129, 64: 0.129 };
const BY_KIBIBYTES: Measured = { 64: 0.093, 256: PAPER_LOCALITY_CUT, 512: 0.1331 };

function effectOf(measured: Measured, value: number): number {
  const points = Object.entries(measured).map(([at, y]) => ({ x: Math.log(Number(at)), y }));
  return interpolate(points, Math.log(value)) / PAPER_LOCALITY_CUT;
}

/** The share of user time that is saved. That the three effects multiply is ours. */
export function localityCut(sensors: number, settings: Buffers & Pick<ClusterSettings, 'localityCut'>): number {
  return (
    settings.localityCut *
    effectOf(BY_SENSORS, sensors) *
    effectOf(BY_BUFFERS, settings.localityBuffers) *
    effectOf(BY_KIBIBYTES, settings.localityBufferBytes / 1024)
  );
}

export function localityMemoryBytes(sensors: number, { localityBuffers, localityBufferBytes }: Buffers): number {
  return sensors * localityBuffers * localityBufferBytes;
}

/** The time to fill a buffer, if a sensor's traffic is spread evenly over its buffers. */
export function localityDelaySeconds(sensorBitsPerSecond: number, buffers: Buffers): number {
  return (8 * localityMemoryBytes(1, buffers)) / sensorBitsPerSecond;
}
