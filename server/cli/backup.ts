import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { inFile, InputError } from '../../shared/base/errors';
import { formatCount } from '../../shared/base/format';
import { backUp } from '../store/backup/back-up';
import { restore, stageBackup } from '../store/backup/restore';
import { databaseName, openDatabase, type Database } from '../store/database';
import { sqlitePath } from '../store/sqlite';
import { systemError } from '../system-error';
import { refuseNewDatabase, withDatabase } from './database';
import { displayName, fileChunks, refuseOverwriting, STANDARD_STREAM } from './files';
import { writePrivateFile } from './private-file';

export interface BackupOptions {
  data: string;
  output?: string;
}

export interface RestoreOptions {
  data: string;
  replace?: boolean;
}

function blame(name: string): (error: unknown) => never {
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
    ).catch(blame(toStream ? 'standard output' : path));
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
    staged = await stageBackup(fileChunks(path), scratch).catch(blame(displayName(path)));
    database = await openDatabase(data);
    await restore(staged, database, { replace }).catch(blame(databaseName(data)));
    console.error(`Restored ${databaseName(data)}, which now holds ${await describeContents(database)}.`);
  } finally {
    await Promise.all([staged?.destroy(), database?.destroy()]);
    rmSync(scratch, { recursive: true, force: true });
  }
}
