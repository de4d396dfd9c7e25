import { randomUUID } from 'node:crypto';

const COUNTER_BITS = 12n;
let lastTick = 0n;

/** A version 7 UUID (RFC 9562), so that rows written in the same millisecond still sort in the order of writing. */
export function newId(): string {
  const now = BigInt(Date.now()) << COUNTER_BITS;
  lastTick = now > lastTick ? now : lastTick + 1n;
  const tick = lastTick.toString(16).padStart(15, '0');
  return `${tick.slice(0, 8)}-${tick.slice(8, 12)}-7${tick.slice(12)}${randomUUID().slice(18)}`;
}
