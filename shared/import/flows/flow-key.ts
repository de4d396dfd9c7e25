/**
 * A direction-free 5-tuple in four words. An IPv4 pair is held exactly. Any other pair of addresses is held as a 64-bit
 * hash, so two flows merge only if they share their protocol and both ports, and then once in 2^64.
 */

export function mixHash(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Unrelated to `mixHash`, so that the two halves of a 64-bit hash do not collide together. */
function stirHash(hash: number, word: number): number {
  const stirred = Math.imul((hash + word) | 0, 0x85ebca6b);
  return stirred ^ (stirred >>> 13);
}

export function hashWords(seed: number, kind: number, ports: number, first: number, second: number): number {
  let hash = Math.imul((seed + kind) ^ ports, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ first, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13) ^ second, 0x9e3779b1);
  return hash ^ (hash >>> 15);
}

export function hashText(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = mixHash(hash, text.charCodeAt(at));
  return hash;
}

/** Bits above the IP protocol number in `kind`. */
const HASHED_BIT = 0x100;
export const PORTLESS_BIT = 0x200;

export class FlowKey {
  /** The IP protocol number, plus `HASHED_BIT` and `PORTLESS_BIT`. */
  kind = 0;
  ports = 0;
  /** With `second`: the two IPv4 addresses, or the two halves of the hash. */
  first = 0;
  second = 0;
  /** 0 when the traffic comes from the lower of the two endpoints, and 1 otherwise. It is not part of the key. */
  direction = 0;

  setIpv4(kind: number, source: number, destination: number, sourcePort: number, destinationPort: number): void {
    const isReversed = source === destination ? sourcePort > destinationPort : source > destination;
    this.setEnds(kind, isReversed, sourcePort, destinationPort);
    this.first = isReversed ? destination : source;
    this.second = isReversed ? source : destination;
  }

  /** @param offset Where the source address starts. The destination follows it. */
  setIpv6(kind: number, view: DataView, offset: number, sourcePort: number, destinationPort: number): void {
    let at = offset;
    while (at < offset + 16 && view.getInt32(at) === view.getInt32(at + 16)) at += 4;
    const isReversed = at < offset + 16 ? view.getInt32(at) > view.getInt32(at + 16) : sourcePort > destinationPort;
    this.setEnds(kind | HASHED_BIT, isReversed, sourcePort, destinationPort);
    let first = 1;
    let second = 2;
    for (let byte = 0; byte < 32; byte += 4) {
      const word = view.getInt32(offset + (isReversed ? byte ^ 16 : byte));
      first = mixHash(first, word);
      second = stirHash(second, word);
    }
    this.first = first;
    this.second = second;
  }

  /** For addresses or host names as a summary prints them. */
  setText(kind: number, source: string, destination: string, sourcePort: number, destinationPort: number): void {
    const isReversed = source === destination ? sourcePort > destinationPort : source > destination;
    this.setEnds(kind | HASHED_BIT, isReversed, sourcePort, destinationPort);
    this.first = 1;
    this.second = 2;
    this.absorb(isReversed ? destination : source);
    this.absorb(isReversed ? source : destination);
  }

  hash(seed: number): number {
    return hashWords(seed, this.kind, this.ports, this.first, this.second);
  }

  private absorb(text: string): void {
    let first = mixHash(this.first, text.length);
    let { second } = this;
    for (let at = 0; at < text.length; at++) {
      first = mixHash(first, text.charCodeAt(at));
      second = stirHash(second, text.charCodeAt(at));
    }
    this.first = first;
    this.second = second;
  }

  private setEnds(kind: number, isReversed: boolean, sourcePort: number, destinationPort: number): void {
    this.kind = kind;
    this.direction = isReversed ? 1 : 0;
    this.ports = isReversed ? (destinationPort << 16) | sourcePort : (sourcePort << 16) | destinationPort;
  }
}
