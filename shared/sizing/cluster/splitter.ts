/** What a cluster costs in memory and delay (Digenis, sections 2 and 3.2.5). */
import { sumBy } from '../../collections';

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
