/** Reads dropped files off the page's thread. Packets go no further than this worker. */
import '../zod-config';
import { sumBy } from '../../shared/base/collections';
import { InputError, messageOf } from '../../shared/base/errors';
import type { Chunks } from '../../shared/import/chunks';
import { importTraffic } from '../../shared/import/import-traffic';
import { fileChunks } from './file-chunks';
import type { ImportMessage, ImportRequest } from './messages';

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
    // A drop has no order, and tables that each start at 0 have only their names to go by.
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
