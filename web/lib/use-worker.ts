import { useEffect, useState } from 'react';

export interface Job<Answer> {
  start: () => Worker;
  /** The answer when the worker cannot run. */
  failure: Answer;
}

/**
 * Runs each request in a new worker, and stops that worker if the request changes.
 * Returns the last finished request with its answer.
 */
export function useWorker<Request, Answer>(
  job: Job<Answer>,
  request: Request | null,
): { request: Request; answer: Answer } | null {
  const [last, setLast] = useState<{ request: Request; answer: Answer } | null>(null);
  useEffect(() => {
    if (request === null) return undefined;
    const worker = job.start();
    const receive = (answer: Answer): void => {
      worker.terminate();
      setLast({ request, answer });
    };
    worker.addEventListener('message', ({ data }: MessageEvent<Answer>) => receive(data));
    worker.addEventListener('error', () => receive(job.failure));
    worker.postMessage(request, []);
    return () => worker.terminate();
  }, [job, request]);
  return last;
}
