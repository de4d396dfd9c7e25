/**
 * A bounded set of worker threads, started when needed, behind a bounded queue. Piscina does not count jobs that can be
 * aborted against its queue's bound, and cannot time a job apart from its wait.
 */
import type { MessagePort } from 'node:worker_threads';
import { codeOf } from '../../shared/base/errors';
import { formatNumber } from '../../shared/base/format';
import { HttpError } from '../http-error';
import { Thread, type Job } from './thread';

export interface PoolLimits {
  threads: number;
  waitingJobs: number;
  waitSeconds: number;
  jobSeconds: number;
  heapMegabytes: number;
}

/** A thread that has had no job for this long gives its memory back. */
const IDLE_MILLISECONDS = 60_000;

function busy(): HttpError {
  return new HttpError(503, 'The server is busy. Try again in 5 s.', { 'retry-after': '5' });
}

function tooCostly(limit: string): HttpError {
  const remedy = 'Ask for less at once, or use the command line, which has no such limit.';
  return new HttpError(422, `This request needs more than the limit of ${limit}. ${remedy}`);
}

export class Pool {
  private readonly threads = new Set<Thread>();
  private readonly idle = new Map<Thread, NodeJS.Timeout>();
  /** In order of arrival. Each is called with nothing to start its job, or with the reason why it never will. */
  private readonly waiting = new Set<(refusal?: unknown) => void>();
  private running = 0;
  private isClosed = false;

  constructor(
    private readonly file: URL | string,
    private readonly limits: PoolLimits,
  ) {}

  /** @param signal Takes the job out of the queue, or ends its thread. */
  async run<Result>(job: Job, signal: AbortSignal, ports: readonly MessagePort[] = []): Promise<Result> {
    await this.turn(signal);
    try {
      signal.throwIfAborted();
      if (this.isClosed) throw busy();
      return await this.runOn<Result>(this.takeThread(), job, signal, ports);
    } finally {
      const [next] = this.waiting;
      if (next) next();
      else this.running -= 1;
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.threads].map((thread) => this.retire(thread)));
  }

  private async turn(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.running < this.limits.threads) {
      this.running += 1;
      return;
    }
    if (this.waiting.size >= this.limits.waitingJobs) throw busy();
    await new Promise<void>((resolve, reject) => {
      const leave = (refusal?: unknown): void => {
        this.waiting.delete(leave);
        clearTimeout(timer);
        signal.removeEventListener('abort', abandon);
        if (refusal === undefined) resolve();
        else reject(refusal);
      };
      const abandon = (): void => leave(signal.reason);
      const timer = setTimeout(() => leave(busy()), 1000 * this.limits.waitSeconds);
      signal.addEventListener('abort', abandon);
      this.waiting.add(leave);
    });
  }

  private async runOn<Result>(
    thread: Thread,
    job: Job,
    signal: AbortSignal,
    ports: readonly MessagePort[],
  ): Promise<Result> {
    const { jobSeconds, heapMegabytes } = this.limits;
    const abandon = (): void => void thread.end(signal.reason);
    const timer = setTimeout(() => void thread.end(tooCostly(`${formatNumber(jobSeconds)} s`)), 1000 * jobSeconds);
    signal.addEventListener('abort', abandon);
    try {
      return await thread.run<Result>(job, ports);
    } catch (error) {
      if (codeOf(error) !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw tooCostly(`${formatNumber(heapMegabytes)} MB of memory`);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abandon);
      if (thread.isAlive)
        this.idle.set(
          thread,
          setTimeout(() => void this.retire(thread), IDLE_MILLISECONDS),
        );
      else await this.retire(thread);
    }
  }

  private takeThread(): Thread {
    for (const [thread, timer] of this.idle) {
      clearTimeout(timer);
      this.idle.delete(thread);
      if (thread.isAlive) return thread;
      this.threads.delete(thread);
    }
    const thread = new Thread(this.file, this.limits.heapMegabytes);
    this.threads.add(thread);
    return thread;
  }

  private async retire(thread: Thread): Promise<void> {
    clearTimeout(this.idle.get(thread));
    this.idle.delete(thread);
    await thread.end(busy());
    this.threads.delete(thread);
  }
}
