/** A temporary folder for one measurement, which is removed even after an interrupt. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { inFile } from '../../shared/base/errors';
import { systemError } from '../base/system-error';

export interface Workspace {
  /** Private to this user. */
  folder: string;
  /** Aborted when the user interrupts. */
  signal: AbortSignal;
}

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function makeFolder(): string {
  try {
    return mkdtempSync(join(resolve(tmpdir()), 'headroom-measure-'));
  } catch (error) {
    throw inFile(tmpdir(), systemError(error));
  }
}

/** Removes the folder however the work ends. After an interrupt the process then dies of it, as a shell expects. */
export async function inWorkspace<T>(work: (workspace: Workspace) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const interrupt = (name: NodeJS.Signals): void => {
    received = name;
    controller.abort();
  };
  let folder: string | undefined;
  for (const name of INTERRUPTS) process.on(name, interrupt);
  try {
    folder = makeFolder();
    return await work({ folder, signal: controller.signal });
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
    for (const name of INTERRUPTS) process.off(name, interrupt);
    if (received) process.kill(process.pid, received);
  }
}
