import { LAYER_1_EXTRA_BYTES, MIN_FRAME_BYTES, TYPED_HEADER_BYTES } from '../../traffic/framing';

/** The packets a second that fill a link. The paper's were TCP, and we give them the headers of a typed mix. */
export function lineRate(
  linkBitsPerSecond: number,
  payloadBytes: number,
  headerBytes: number = TYPED_HEADER_BYTES.tcp,
): number {
  return linkBitsPerSecond / (8 * (Math.max(MIN_FRAME_BYTES, payloadBytes + headerBytes) + LAYER_1_EXTRA_BYTES));
}
