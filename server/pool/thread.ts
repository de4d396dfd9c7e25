/** Both ends of the talk with one worker thread: a job goes in, and its outcome comes back. */
import { once } from 'node:events';
import { parentPort, Worker, type MessagePort } from 'node:worker_threads';
import { InputError, type Problem } from '../../shared/base/errors';

export interface Job {
  name: string;
  inputs: unknown[];
}

/** An error loses its class and its fields between threads, so a refusal travels as its problems. */
type Outcome<Result> = { result: Result } | { problems: readonly Problem[] } | { error: unknown };

export function serveJobs(jobs: Record<string, (...inputs: never) => unknown>): void {
  async function outcomeOf({ name, inputs }: Job): Promise<Outcome<unknown>> {
    try {
      const work = jobs[name];
      if (!work) throw new Error(`There is no job named ${name}.`);
      return { result: await Reflect.apply(work, undefined, inputs) };
    } catch (error) {
      return error instanceof InputError ? { problems: error.allProblems } : { error };
    }
  }
  parentPort?.on('message', (job: Job) => void outcomeOf(job).then((outcome) => parentPort?.postMessage(outcome, [])));
}

export class Thread {
  private readonly worker: Worker;
  private readonly ended = new AbortController();

  constructor(file: URL | string, heapMegabytes: number) {
    // A small young generation keeps the garbage of a long upload from piling up.
    const resourceLimits = { maxOldGenerationSizeMb: heapMegabytes, maxYoungGenerationSizeMb: 24 };
    this.worker = new Worker(file, { resourceLimits });
    this.worker.on('error', (error) => this.ended.abort(error));
    this.worker.on('exit', (code) => this.ended.abort(new Error(`A worker thread exited with code ${code}.`)));
  }

  get isAlive(): boolean {
    return !this.ended.signal.aborted;
  }

  /** Fails with the reason that the thread ended for, if it ends first. */
  async run<Result>(job: Job, ports: readonly MessagePort[]): Promise<Result> {
    const { signal } = this.ended;
    this.worker.postMessage(job, ports);
    const messages: Outcome<Result>[] = await once(this.worker, 'message', { signal }).catch(() => []);
    const [outcome] = messages;
    if (!outcome) throw signal.reason;
    if ('result' in outcome) return outcome.result;
    throw 'problems' in outcome ? new InputError(outcome.problems) : outcome.error;
  }

  async end(reason?: unknown): Promise<void> {
    this.ended.abort(reason);
    await this.worker.terminate();
  }
}
