/** `headroom backup` and `headroom restore`. */
import { createReadStream, existsSync } from 'node:fs';
import { realpath, rename, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { inFile, InputError } from '../../../shared/base/errors';
import { formatCount } from '../../../shared/base/format';
import { systemError } from '../../base/system-error';
import { printMessage } from '../../base/terminal';
import { inScratchFolder } from '../../base/workspace';
import { backUp, restore, stageBackup } from '../../store/backup';
import { databaseName, refuseNewDatabase, withDatabase } from '../../store/database';
import { sqlitePath } from '../../store/sqlite';
import { displayName, isOnDisk, refuseOverwriting, STANDARD_STREAM } from './files';

/** Only its owner can read the file. It is written under another name first, so a failure leaves the last one intact. */
async function writePrivateFile(path: string, content: AsyncIterable<string>): Promise<void> {
  // A rename would replace a pipe, a device or a link. So write straight to the first two, and follow a link.
  if (existsSync(path) && !isOnDisk(path)) {
    await writeFile(path, content);
    return;
  }
  const target = existsSync(path) ? await realpath(path) : resolve(path);
  await inScratchFolder(`${target}.partial-`, async (folder) => {
    const partial = join(folder, 'backup');
    await writeFile(partial, content, { mode: 0o600, flush: true });
    await rename(partial, target);
  });
}

export interface BackupOptions {
  data: string;
  output?: string;
}

export interface RestoreOptions {
  data: string;
  replace?: boolean;
}

/** Rethrows an error under the name of the file or database that it concerns. */
function rethrowFor(name: string): (error: unknown) => never {
  return (error) => {
    throw inFile(name, error instanceof InputError ? error : systemError(error));
  };
}

export async function runBackup(file: string | undefined, { data, output }: BackupOptions): Promise<void> {
  if (file !== undefined && output !== undefined) throw new InputError('Name the file once: with --output or without.');
  const path = file ?? output ?? STANDARD_STREAM;
  const toStream = path === STANDARD_STREAM;
  if (toStream && process.stdout.isTTY) throw new InputError('Name the file to write: headroom backup FILE.');
  refuseNewDatabase(data);
  refuseOverwriting(path, [sqlitePath(data)]);

  const documents = await withDatabase(data, (database) =>
    backUp(database, (lines) => (toStream ? pipeline(lines, process.stdout) : writePrivateFile(path, lines))).catch(
      rethrowFor(toStream ? 'standard output' : path),
    ),
  );
  // So that a backup of the wrong database does not pass unnoticed.
  printMessage(`Backed up ${databaseName(data)}, which holds ${formatCount(documents, 'document')}.`);
}

export async function runRestore(file: string | undefined, { data, replace = false }: RestoreOptions): Promise<void> {
  const path = file ?? STANDARD_STREAM;
  if (path === STANDARD_STREAM && process.stdin.isTTY) {
    throw new InputError('Name the file to read: headroom restore FILE.');
  }
  const documents = await inScratchFolder('headroom-restore-', async (folder) => {
    // A blocking read of a pipe that has stalled would keep an interrupt from being heard.
    const input = path === STANDARD_STREAM ? process.stdin : createReadStream(path);
    const staged = await stageBackup(input, folder).catch(rethrowFor(displayName(path)));
    try {
      return await withDatabase(data, (database) =>
        restore(staged, database, { replace }).catch(rethrowFor(databaseName(data))),
      );
    } finally {
      await staged.destroy();
    }
  });
  printMessage(`Restored ${databaseName(data)}, which now holds ${formatCount(documents, 'document')}.`);
}
