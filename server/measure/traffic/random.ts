/** Random numbers and bytes that are the same for the same seed. */
import { createCipheriv, createHash } from 'node:crypto';

export interface Random {
  /** From 0 up to, but not including, 1. */
  fraction: () => number;
  below: (limit: number) => number;
  pick: <T>(items: readonly T[]) => T;
  shuffled: <T>(items: readonly T[]) => T[];
  bytes: (length: number) => Buffer;
}

const POOL_BYTES = 4096;

/** A cipher's key stream, since it repeats for a seed and yields megabytes of payload in milliseconds. */
export function seededRandom(seed: string): Random {
  const stream = createCipheriv('aes-256-ctr', createHash('sha256').update(seed).digest(), Buffer.alloc(16));
  const bytes = (length: number): Buffer => stream.update(Buffer.alloc(length));
  let pool = bytes(POOL_BYTES);
  let offset = 0;
  const fraction = (): number => {
    if (offset === POOL_BYTES) [pool, offset] = [bytes(POOL_BYTES), 0];
    offset += 4;
    return pool.readUInt32LE(offset - 4) / 2 ** 32;
  };
  const below = (limit: number): number => Math.floor(fraction() * limit);
  const pick = <T>(items: readonly T[]): T => {
    const item = items[below(items.length)];
    if (item === undefined) throw new RangeError('There is nothing to pick from.');
    return item;
  };
  const shuffled = <T>(items: readonly T[]): T[] =>
    items
      .map((item) => ({ item, order: fraction() }))
      .toSorted((a, b) => a.order - b.order)
      .map(({ item }) => item);
  return { fraction, below, pick, shuffled, bytes };
}
