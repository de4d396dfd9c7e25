/** A temporary folder for one command, which is removed even after an interrupt. */
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { inFile } from '../../shared/base/errors';
import { systemError } from './system-error';

export interface Workspace {
  /** Private to this user. */
  folder: string;
  /** Aborted when the user interrupts. */
  signal: AbortSignal;
}

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function makeFolder(prefix: string): string {
  try {
    return mkdtempSync(resolve(tmpdir(), prefix));
  } catch (error) {
    throw isAbsolute(prefix) ? systemError(error) : inFile(`TMPDIR (${tmpdir()})`, systemError(error));
  }
}

/**
 * Removes the folder however the work ends. After an interrupt the process then dies of it, as a shell expects.
 * @param prefix The start of the folder's path, which unless it is absolute lies among the temporary files.
 */
export async function inWorkspace<T>(prefix: string, work: (workspace: Workspace) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const interrupt = (name: NodeJS.Signals): void => {
    received = name;
    controller.abort();
  };
  let folder: string | undefined;
  for (const name of INTERRUPTS) process.on(name, interrupt);
  try {
    folder = makeFolder(prefix);
    return await work({ folder, signal: controller.signal });
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
    for (const name of INTERRUPTS) process.off(name, interrupt);
    if (received) process.kill(process.pid, received);
  }
}

/** For work that has nothing to stop first, so an interrupt does not wait for it. */
export function inScratchFolder<T>(prefix: string, work: (folder: string) => Promise<T>): Promise<T> {
  return inWorkspace(prefix, ({ folder, signal }) =>
    Promise.race([work(folder), once(signal, 'abort').then(() => Promise.reject(signal.reason))]),
  );
}
