/** Times an engine on generated captures. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { inFile } from '../../shared/base/errors';
import { systemError } from '../base/system-error';
import { median } from './statistics';
import { writeCapture, type Part, type PartCounts } from './traffic/capture';

/** An inspection engine with its rules loaded. */
export interface Engine {
  /** The CPU seconds that one capture took. It fails unless the engine saw what `expected` counts. */
  inspect: (capturePath: string, expected: readonly PartCounts[]) => Promise<number>;
}

export interface Capture {
  path: string;
  counts: PartCounts[];
  /** The engine's CPU seconds on it, less what it spends on opening and closing any capture. */
  time: () => Promise<number>;
}

export interface Stopwatch {
  /** The file lasts only as long as the work, because all the runs together would fill gigabytes. */
  withCapture: <T>(name: string, parts: readonly Part[], work: (capture: Capture) => Promise<T>) => Promise<T>;
  /** The wall time of a capture with next to nothing in it. */
  idleWallSeconds: number;
}

const ONE_LOOK_UP: Part = {
  shape: { className: 'dns', flowBytes: 100, segmentBytes: 60, acksPerDataPacket: 0 },
  flows: 1,
};
const IDLE_REPEATS = 9;

function write(path: string, parts: readonly Part[], seed: string): PartCounts[] {
  try {
    return writeCapture(path, parts, seed);
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? inFile(path, systemError(error)) : error;
  }
}

export async function startStopwatch(engine: Engine, folder: string): Promise<Stopwatch> {
  let idleCpuSeconds = 0;
  const withCapture: Stopwatch['withCapture'] = async (name, parts, work) => {
    const path = join(folder, `${name}.pcap`);
    try {
      const counts = write(path, parts, name);
      return await work({ path, counts, time: async () => (await engine.inspect(path, counts)) - idleCpuSeconds });
    } finally {
      rmSync(path, { force: true });
    }
  };
  const start = performance.now();
  const idle: number[] = [];
  while (idle.length < IDLE_REPEATS) idle.push(await withCapture('idle', [ONE_LOOK_UP], ({ time }) => time()));
  idleCpuSeconds = median(idle);
  return { withCapture, idleWallSeconds: (performance.now() - start) / 1000 / IDLE_REPEATS };
}
