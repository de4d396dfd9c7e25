/** Reads dropped files off the page's thread. Packets go no further than this worker. */
import '../../lib/zod-config';
import type { Answers } from '../../../shared/base/ambiguity';
import { sumBy } from '../../../shared/base/collections';
import { InputError, messageOf, type Problem } from '../../../shared/base/errors';
import { importTraffic } from '../../../shared/import/import-traffic';
import type { Chunks } from '../../../shared/import/input/chunks';
import type { ImportSettings } from '../../../shared/import/input/settings';
import type { Profile } from '../../../shared/traffic/profile';

export interface ImportRequest {
  files: File[];
  settings: ImportSettings;
  /** By file name. */
  answers: ReadonlyMap<string, Answers>;
}

export type ImportMessage =
  | { type: 'progress'; fraction: number }
  | { type: 'done'; profile: Profile }
  | { type: 'failed'; message: string; problem?: Problem };

/** Each read is a round trip to the browser's own process, so it pays to ask for much. */
const CHUNK_BYTES = 1 << 21;

function byobReaderOf(file: Blob): ReadableStreamBYOBReader | null {
  try {
    return file.stream().getReader({ mode: 'byob' });
  } catch {
    return null;
  }
}

/** Refills one buffer where the browser can, and reads slice after slice where it cannot. */
async function* fileChunks(file: Blob): Chunks {
  const reader = byobReaderOf(file);
  if (!reader) {
    for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
      yield new Uint8Array(await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer());
    }
    return;
  }
  try {
    for (let buffer = new ArrayBuffer(CHUNK_BYTES); ;) {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return;
      yield value;
      buffer = value.buffer;
    }
  } finally {
    await reader.cancel();
  }
}

const PROGRESS_INTERVAL_MS = 100;

function tell(message: ImportMessage): void {
  postMessage(message);
}

async function run({ files, settings, answers }: ImportRequest): Promise<void> {
  const totalBytes = sumBy(files, ({ size }) => size);
  let readBytes = 0;
  let toldAt = -Infinity;
  async function* withProgress(file: File): Chunks {
    for await (const chunk of fileChunks(file)) {
      readBytes += chunk.length;
      yield chunk;
      if (performance.now() - toldAt < PROGRESS_INTERVAL_MS) continue;
      toldAt = performance.now();
      tell({ type: 'progress', fraction: readBytes / totalBytes });
    }
  }
  try {
    // Dropped files come in any order. Tables whose times each start at 0 can be ordered only by their names.
    const inOrder = files.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    const sources = inOrder.map((file) => ({
      name: file.name,
      chunks: withProgress(file),
      preview: fileChunks(file),
      answers: answers.get(file.name),
    }));
    tell({ type: 'done', profile: await importTraffic(sources, settings) });
  } catch (error) {
    tell({
      type: 'failed',
      message: messageOf(error),
      problem: error instanceof InputError ? error.problems[0] : undefined,
    });
  }
}

addEventListener('message', ({ data }: MessageEvent<ImportRequest>) => void run(data));
