/** `headroom backup` and `headroom restore`. */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { open, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { inFile, InputError } from '../../../shared/base/errors';
import { formatCount } from '../../../shared/base/format';
import { systemError } from '../../base/system-error';
import { backUp, restore, stageBackup } from '../../store/backup';
import { databaseName, openDatabase, refuseNewDatabase, withDatabase, type Database } from '../../store/database';
import { sqlitePath } from '../../store/sqlite';
import { displayName, fileChunks, isOnDisk, refuseOverwriting, STANDARD_STREAM } from './files';

/** Only its owner can read the file. It is written under another name first, so a failure leaves the last one intact. */
async function writePrivateFile(path: string, content: AsyncIterable<string>): Promise<void> {
  // A rename would replace a pipe, a device or a link. So write straight to the first two, and follow a link.
  if (existsSync(path) && !isOnDisk(path)) {
    await writeFile(path, content);
    return;
  }
  const target = existsSync(path) ? await realpath(path) : path;
  const partial = `${target}.${randomUUID()}.partial`;
  const file = await open(partial, 'wx', 0o600);
  try {
    await writeFile(file, content);
    await file.sync();
    await rename(partial, target);
  } finally {
    await file.close();
    await rm(partial, { force: true });
  }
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

/** So that a backup of the wrong database does not pass unnoticed. */
async function describeContents(database: Database): Promise<string> {
  const { count } = await database
    .selectFrom('documents')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  return formatCount(count, 'document');
}

export async function runBackup(file: string | undefined, { data, output }: BackupOptions): Promise<void> {
  if (file !== undefined && output !== undefined) throw new InputError('Name the file once: with --output or without.');
  const path = file ?? output ?? STANDARD_STREAM;
  const toStream = path === STANDARD_STREAM;
  if (toStream && process.stdout.isTTY) throw new InputError('Name the file to write: headroom backup FILE.');
  refuseNewDatabase(data);
  refuseOverwriting(path, [sqlitePath(data)]);

  await withDatabase(data, async (database) => {
    await backUp(database, (lines) =>
      toStream ? pipeline(lines, process.stdout) : writePrivateFile(path, lines),
    ).catch(rethrowFor(toStream ? 'standard output' : path));
    console.error(`Backed up ${databaseName(data)}, which holds ${await describeContents(database)}.`);
  });
}

function makeScratchFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'headroom-restore-'));
  } catch (error) {
    throw inFile('TMPDIR', systemError(error));
  }
}

export async function runRestore(file: string | undefined, { data, replace = false }: RestoreOptions): Promise<void> {
  const path = file ?? STANDARD_STREAM;
  if (path === STANDARD_STREAM && process.stdin.isTTY) {
    throw new InputError('Name the file to read: headroom restore FILE.');
  }
  const scratch = makeScratchFolder();
  let staged: Database | undefined;
  let database: Database | undefined;
  try {
    staged = await stageBackup(fileChunks(path), scratch).catch(rethrowFor(displayName(path)));
    database = await openDatabase(data);
    await restore(staged, database, { replace }).catch(rethrowFor(databaseName(data)));
    console.error(`Restored ${databaseName(data)}, which now holds ${await describeContents(database)}.`);
  } finally {
    await Promise.all([staged?.destroy(), database?.destroy()]);
    rmSync(scratch, { recursive: true, force: true });
  }
}
