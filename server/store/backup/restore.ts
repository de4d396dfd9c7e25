/**
 * A backup is first loaded into a temporary SQLite with the tables of its own day, and migrated there. So an old backup
 * needs no code of its own, and the real database is not touched until the whole file has been checked.
 */
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { codeOf, InputError, messageOf } from '../../../shared/base/errors';
import type { Chunks } from '../../../shared/import/chunks';
import { connect, type Database } from '../database';
import { isKnownMigration, migrate } from '../migrations';
import { sqliteDialect } from '../sqlite';
import { BACKUP_KEYS, entriesOf } from './contents';
import { damaged, decodeBackup, FROM_NEWER_VERSION, type Entry } from './format';

async function insert(database: Database, { table, row }: Entry): Promise<void> {
  const columns = sql.join(Object.keys(row).map((column) => sql.id(column)));
  await sql`insert into ${sql.id(table)} (${columns}) values (${sql.join(Object.values(row))})`.execute(database);
  // libsql frees a statement, and the values bound to it, only when the event loop turns.
  await setImmediate();
}

/** The backup as an up-to-date database, in an empty folder that the caller removes. */
export async function stageBackup(chunks: Chunks, folder: string): Promise<Database> {
  const { header, entries } = await decodeBackup(chunks);
  if (!isKnownMigration(header.migration)) throw new InputError(FROM_NEWER_VERSION);
  const staged = connect(sqliteDialect(folder));
  try {
    await migrate(staged, header.migration);
    await staged.transaction().execute(async (transaction) => {
      for await (const entry of entries) {
        await insert(transaction, entry).catch((error: unknown) => {
          throw /SQLITE_(FULL|IOERR)/.test(codeOf(error)) ? error : damaged(`a row does not fit (${messageOf(error)})`);
        });
      }
    });
    await migrate(staged);
    return staged;
  } catch (error) {
    await staged.destroy();
    throw error;
  }
}

async function refuseData(database: Database): Promise<void> {
  const first = await entriesOf(database).next();
  if (first.done) return;
  throw new InputError('This database already holds data. Add --replace to delete it and restore the backup.');
}

/** All or nothing. */
export function restore(staged: Database, target: Database, { replace }: { replace: boolean }): Promise<void> {
  return target.transaction().execute(async (transaction) => {
    if (!replace) await refuseData(transaction);
    for (const table of Object.keys(BACKUP_KEYS).toReversed()) {
      await sql`delete from ${sql.id(table)}`.execute(transaction);
    }
    for await (const entry of entriesOf(staged)) await insert(transaction, entry);
  });
}
