/** A file to import: unpacking it, and putting several in order. */
import type { Answers } from '../base/ambiguity';
import { inFile } from '../base/errors';
import { firstTimeOf } from './capture/first-time';
import { withStart, type Chunks } from './chunks';

export interface TrafficFile {
  name: string;
  /** Read only when the file's turn comes. */
  chunks: Chunks;
  /** The same file from its start again, where it is no stream. */
  preview?: Chunks;
  answers?: Answers;
  /** For a gzip file. No limit by default. */
  maxUnpackedBytes?: number;
}

/** A file is recognised by this much of its start. */
const HEAD_BYTES = 1 << 16;

/** Hands over the file's head and the whole of it, both unpacked if it is gzip. */
export function withContent<T>(
  { chunks, maxUnpackedBytes = Infinity }: Pick<TrafficFile, 'chunks' | 'maxUnpackedBytes'>,
  onCutShort: () => void,
  use: (head: Uint8Array, whole: Chunks) => Promise<T>,
): Promise<T> {
  const usePlain = (start: Uint8Array, whole: Chunks): Promise<T> => use(start.subarray(0, HEAD_BYTES), whole);
  return withStart(chunks, HEAD_BYTES, async (start, whole) => {
    if (start[0] !== 0x1f || start[1] !== 0x8b) return usePlain(start, whole);
    const { gunzip } = await import('./gzip');
    return withStart(gunzip(whole, { maxBytes: maxUnpackedBytes, onCutShort }), HEAD_BYTES, usePlain);
  });
}

/** A ring buffer reuses its names, so captures go by their first packets. Anything else keeps the order given. */
export async function inTimeOrder(files: readonly TrafficFile[]): Promise<readonly TrafficFile[]> {
  if (files.length < 2) return files;
  const times = new Map<TrafficFile, number>();
  for (const file of files) {
    if (!file.preview) return files;
    try {
      const seconds = await withContent(
        { chunks: file.preview },
        () => {},
        (head) => Promise.resolve(firstTimeOf(head)),
      );
      // The newest file of a ring may have no packet yet.
      times.set(file, Number.isNaN(seconds) ? Infinity : seconds);
    } catch (error) {
      throw inFile(file.name, error);
    }
  }
  return files.toSorted((a, b) => (times.get(a) ?? 0) - (times.get(b) ?? 0) || 0);
}
