import { useEffect, useRef, useState } from 'react';
import type { Ambiguity } from '../../shared/base/ambiguity';
import type { Profile } from '../../shared/traffic/profile';
import type { ImportMessage, ImportRequest } from './messages';

interface Asked {
  request: ImportRequest;
  file: string;
  question: Ambiguity;
}

export interface Import {
  /** `null` unless an import is running. */
  progress: number | null;
  error: { message: string } | null;
  /** An open question. It stays while the answer fails, so that the answer can be changed. */
  asked: Asked | null;
  start: (request: ImportRequest) => void;
  /** Stops a running import, and forgets a failed one. */
  cancel: () => void;
}

export function useImport(onProfile: (profile: Profile, request: ImportRequest) => void): Import {
  const worker = useRef<Worker>(null);
  const [last, setLast] = useState<ImportMessage | null>(null);
  const [asked, setAsked] = useState<Asked | null>(null);
  useEffect(() => () => worker.current?.terminate(), []);

  const cancel = (): void => {
    worker.current?.terminate();
    worker.current = null;
    setLast(null);
    setAsked(null);
  };

  const start = (request: ImportRequest): void => {
    cancel();
    const running = new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' });
    const receive = (message: ImportMessage): void => {
      // A message may already be on its way when its import is cancelled.
      if (worker.current !== running) return;
      if (message.type !== 'progress') running.terminate();
      if (message.type === 'done') onProfile(message.profile, request);
      const { file = '', question } = (message.type === 'failed' && message.problem) || {};
      if (question) setAsked({ request, file, question });
      else if (message.type === 'failed' && asked?.request.files === request.files && asked.question.kind === 'columns')
        setAsked({ ...asked, request });
      // A first question is no error, but one that follows an answer says what was wrong with it.
      setLast(question && !request.answers.has(file) ? null : message);
    };
    running.addEventListener('message', ({ data }: MessageEvent<ImportMessage>) => receive(data));
    running.addEventListener('error', () =>
      receive({ type: 'failed', message: 'The file reader could not run. Reload the page and try again.' }),
    );
    running.postMessage(request, []);
    worker.current = running;
    setLast({ type: 'progress', fraction: 0 });
  };

  return {
    progress: last?.type === 'progress' ? last.fraction : null,
    error: last?.type === 'failed' ? last : null,
    asked,
    start,
    cancel,
  };
}
