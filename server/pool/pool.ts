/**
 * Worker threads behind a bounded queue, with limits on each job's time and memory. Piscina runs the threads. The queue
 * is ours, because Piscina's does not bound jobs that can be aborted, and cannot time a job apart from its wait.
 */
import type { MessagePort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { codeOf, InputError, type Problem } from '../../shared/base/errors';
import { formatNumber } from '../../shared/base/format';
import { Refusal } from '../base/refusal';
import { busy, FairQueue, type QueueLimits, type User } from './queue';

export interface PoolLimits extends QueueLimits {
  jobSeconds: number;
  heapMegabytes: number;
}

export interface Job {
  name: string;
  inputs: unknown[];
}

/** An error loses its class and its fields between threads, so an `InputError` travels as its problems. */
export type Outcome<Result> = { result: Result } | { problems: readonly Problem[] };

/** A thread that has had no job for this long gives its memory back. */
const IDLE_MILLISECONDS = 60_000;

function tooCostly(limit: string): Refusal {
  const remedy = 'Ask for less at once, or use the command line, which has no such limit.';
  return new Refusal('too-costly', `This request needs more than the limit of ${limit}. ${remedy}`);
}

export class Pool {
  private readonly threads: Piscina;
  private readonly queue: FairQueue;
  private isClosed = false;

  /** @param filename Its default export takes a `Job`, and returns an `Outcome`. */
  constructor(
    filename: string,
    private readonly limits: PoolLimits,
  ) {
    this.queue = new FairQueue(limits);
    this.threads = new Piscina({
      filename,
      minThreads: 0,
      maxThreads: limits.threads + limits.spareThreads,
      idleTimeout: IDLE_MILLISECONDS,
      // Otherwise an idle thread blocks, and neither closes its ports nor collects its garbage.
      atomics: 'disabled',
      // A small young generation keeps the garbage of a long upload from piling up.
      resourceLimits: { maxOldGenerationSizeMb: limits.heapMegabytes, maxYoungGenerationSizeMb: 24 },
    });
    // A thread that fails between jobs is simply replaced. An error event that nobody hears would end the server.
    this.threads.on('error', () => undefined);
  }

  /** @param signal Takes the job out of the queue, or ends its thread. */
  run<Result>(user: User, job: Job, signal: AbortSignal, ports: MessagePort[] = []): Promise<Result> {
    return this.queue.inTurn(user, signal, async () => {
      if (this.isClosed) throw busy();
      const outcome = await this.runOnThread<Result>(job, signal, ports);
      if ('problems' in outcome) throw new InputError(outcome.problems);
      return outcome.result;
    });
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.threads.destroy();
  }

  private async runOnThread<Result>(job: Job, signal: AbortSignal, ports: MessagePort[]): Promise<Outcome<Result>> {
    const { jobSeconds, heapMegabytes } = this.limits;
    const overtime = new AbortController();
    const timer = setTimeout(() => overtime.abort(tooCostly(`${formatNumber(jobSeconds)} s`)), 1000 * jobSeconds);
    const stop = AbortSignal.any([signal, overtime.signal]);
    try {
      return await this.threads.run(job, { signal: stop, transferList: ports });
    } catch (error) {
      stop.throwIfAborted();
      if (this.isClosed) throw busy();
      throw codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY'
        ? tooCostly(`${formatNumber(heapMegabytes)} MB of memory`)
        : error;
    } finally {
      clearTimeout(timer);
    }
  }
}
