/** How bytes are counted at each layer. Headroom's bit rates are layer 2 with the FCS, both directions summed. */

export const ETHERNET_HEADER_BYTES = 14;
export const FCS_BYTES = 4;
export const MIN_FRAME_BYTES = 64;
/** The preamble (8) and the gap between frames (12), which a port also has to carry. */
export const LAYER_1_EXTRA_BYTES = 20;
export const DEFAULT_MTU_BYTES = 1500;

/** A typed frame less its payload: Ethernet, IPv4, and TCP with timestamps (32) or UDP (8). */
export const TYPED_HEADER_BYTES = { tcp: 70, udp: 46, other: 46 } as const;

export function frameBytesOf(ipBytes: number): number {
  return Math.max(MIN_FRAME_BYTES, ipBytes + ETHERNET_HEADER_BYTES + FCS_BYTES);
}
