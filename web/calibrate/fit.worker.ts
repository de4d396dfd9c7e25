/** Fits a sheet off the page's thread, since an IPS takes seconds. */
import '../lib/zod-config';
import { messageOf, printable } from '../../shared/base/errors';
import { LIMITS } from '../../shared/base/limits';
import { calibrate, type Calibration } from '../../shared/questions/calibration';
import { onlyFile, withRuns } from './runs-file';

export type FitMessage = { type: 'done'; calibration: Calibration } | { type: 'failed'; message: string };

async function fit(files: File[]): Promise<FitMessage> {
  try {
    const file = onlyFile(files);
    const stem = printable(file.name.replace(/\.\w+$/, '')).trim();
    const identity = { vendor: 'Calibrated', model: stem.slice(0, LIMITS.nameLength) || 'device' };
    return { type: 'done', calibration: await withRuns(file, (runs) => calibrate(runs, identity)) };
  } catch (error) {
    return { type: 'failed', message: messageOf(error) };
  }
}

addEventListener('message', ({ data }: MessageEvent<File[]>) => void fit(data).then((message) => postMessage(message)));
