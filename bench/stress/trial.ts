/** One run of a case: what it prints, whether it held, and what must be cleared away afterwards. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export type Case = (trial: Trial) => Promise<void>;

export class Trial {
  failed = false;
  private readonly cleanups: (() => unknown)[] = [];

  /** @param seconds From `--seconds`, for the cases that run for a time. */
  constructor(readonly seconds: number | undefined) {}

  /** A figure that has no target. */
  note(text: string): void {
    console.log(`        ${text}`);
  }

  /** @param text The figure, and what it is held to. */
  check(holds: boolean, text: string): void {
    console.log(`  ${holds ? 'ok  ' : 'FAIL'}  ${text}`);
    if (!holds) this.failed = true;
  }

  /** Runs when the case ends, the last one first. */
  defer(cleanup: () => unknown): void {
    this.cleanups.push(cleanup);
  }

  /** Empty, and removed when the case ends. */
  folder(): string {
    const folder = mkdtempSync(join(tmpdir(), 'headroom-stress-'));
    this.defer(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
  }

  async end(): Promise<void> {
    for (let cleanup; (cleanup = this.cleanups.pop());) await cleanup();
  }
}
