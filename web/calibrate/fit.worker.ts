/** Fits a sheet off the page's thread, since an IPS takes seconds. */
import '../lib/zod-config';
import { inFile, messageOf, printable } from '../../shared/base/errors';
import { LIMITS } from '../../shared/base/limits';
import { defaultNames } from '../../shared/calibrate/runs';
import { calibrate, type Calibration } from '../../shared/questions/calibration';
import type { RunsFile } from './runs-file';

export type FitMessage = { type: 'done'; calibration: Calibration } | { type: 'failed'; message: string };

function fit({ name, runs, features }: RunsFile): FitMessage {
  try {
    const stem = printable(name.replace(/\.\w+$/, '')).trim();
    const identity = { ...defaultNames(runs, stem.slice(0, LIMITS.nameLength) || 'device'), features };
    return { type: 'done', calibration: calibrate(runs, identity) };
  } catch (error) {
    return { type: 'failed', message: messageOf(inFile(name, error)) };
  }
}

addEventListener('message', ({ data }: MessageEvent<RunsFile>) => postMessage(fit(data)));
