/**
 * Streams an upload to a worker. Two buffers go back and forth: the worker reads one while the other is filled, and
 * nothing more is taken from the client until one comes back.
 */
import { on } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import type { Chunks } from '../../shared/import/input/chunks';

export const BATCH_BYTES = 1_000_000;

type Batch = Uint8Array<ArrayBuffer>;

/** Fills a buffer with a stream's next bytes. A batch that is short holds the stream's end. */
export type Fill = (buffer: ArrayBuffer) => Promise<Batch>;

export function batchReader(chunks: Chunks): Fill {
  const source = chunks[Symbol.asyncIterator]();
  let unread: Uint8Array = new Uint8Array(0);
  return async (buffer) => {
    const batch = new Uint8Array(buffer);
    let length = 0;
    while (length < batch.length) {
      if (unread.length === 0) {
        const next = await source.next();
        if (next.done) break;
        unread = next.value;
      }
      const part = unread.subarray(0, batch.length - length);
      batch.set(part, length);
      length += part.length;
      unread = unread.subarray(part.length);
    }
    return batch.subarray(0, length);
  };
}

/** The server's end. It runs until the signal says that the job is over. */
export async function send(fill: Fill, port: MessagePort, signal: AbortSignal): Promise<void> {
  for await (const [buffer] of on(port, 'message', { signal })) {
    const batch = await fill(buffer);
    port.postMessage(batch, [batch.buffer]);
  }
}

/** The worker's end. */
export async function* receive(start: Uint8Array, rest: MessagePort | undefined): Chunks {
  yield start;
  if (!rest) return;
  const batches: AsyncIterable<Batch[]> = on(rest, 'message');
  const askFor = (buffer: ArrayBuffer): void => rest.postMessage(buffer, [buffer]);
  askFor(new ArrayBuffer(BATCH_BYTES));
  askFor(new ArrayBuffer(BATCH_BYTES));
  for await (const [batch] of batches) {
    if (!batch?.length) return;
    yield batch;
    askFor(batch.buffer);
  }
}
