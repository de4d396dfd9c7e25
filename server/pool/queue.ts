/** Decides whose job gets a thread next. Each user waits in a line of their own, so nobody's backlog holds up another. */
import { Refusal } from '../base/refusal';

export interface QueueLimits {
  /** One user may take all of these. */
  threads: number;
  /** Beyond those, each for a user who has no job running. An upload may keep its thread for an hour. */
  spareThreads: number;
  /** Of each user. */
  waitingJobs: number;
  waitSeconds: number;
}

/** Callers without an account are one user, `null`, since they can have any number of addresses. */
export type User = string | null;

interface Line {
  running: number;
  /** In order of arrival. Each is called with nothing to start its job, or with the reason why it never will. */
  waiting: Set<(refusal?: unknown) => void>;
}

export function busy(): Refusal {
  return new Refusal('unavailable', 'The server is busy. Try again in 5 s.', 5);
}

export class FairQueue {
  /** Of the users who have jobs. Whoever last finished one comes last, so equals take turns. */
  private readonly lines = new Map<User, Line>();
  private running = 0;

  constructor(private readonly limits: QueueLimits) {}

  /** @param signal Takes the job out of the queue. */
  async inTurn<Result>(user: User, signal: AbortSignal, job: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const line = this.lines.get(user) ?? { running: 0, waiting: new Set() };
    if (line.waiting.size >= this.limits.waitingJobs) throw busy();
    this.lines.set(user, line);
    const turn = this.waitIn(line, signal);
    this.advance();
    await turn;
    try {
      return await job();
    } finally {
      line.running -= 1;
      this.running -= 1;
      this.lines.delete(user);
      this.lines.set(user, line);
      this.advance();
    }
  }

  private waitIn({ waiting }: Line, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (refusal?: unknown): void => {
        waiting.delete(leave);
        clearTimeout(timer);
        signal.removeEventListener('abort', abandon);
        if (refusal === undefined) resolve();
        else reject(refusal);
      };
      const abandon = (): void => leave(signal.reason);
      const timer = setTimeout(() => leave(busy()), 1000 * this.limits.waitSeconds);
      signal.addEventListener('abort', abandon);
      waiting.add(leave);
    });
  }

  /** Follows each arrival and each end of a job. It starts a job of the user who has the fewest running, if there is room. */
  private advance(): void {
    const { threads, spareThreads } = this.limits;
    for (const [user, line] of [...this.lines].toSorted(([, a], [, b]) => a.running - b.running)) {
      const [start] = line.waiting;
      if (!start && line.running === 0) this.lines.delete(user);
      if (!start || this.running >= threads + (line.running === 0 ? spareThreads : 0)) continue;
      line.running += 1;
      this.running += 1;
      start();
    }
  }
}
