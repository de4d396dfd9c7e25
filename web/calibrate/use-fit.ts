import { useWorker, type Job } from '../use-worker';
import type { FitMessage } from './fit.worker';

const FIT: Job<FitMessage> = {
  start: () => new Worker(new URL('./fit.worker.ts', import.meta.url), { type: 'module' }),
  failure: { type: 'failed', message: 'The fit could not run. Reload the page and try again.' },
};

/** Fits the files in a worker, which stops when they change. `null` until it answers. */
export function useFit(files: File[] | null): FitMessage | null {
  const last = useWorker(FIT, files);
  return last?.request === files ? last.answer : null;
}
