/** Backs up either database as rows, and restores them to either. */
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { codeOf, InputError, messageOf } from '../../shared/base/errors';
import { FORMAT_VERSION } from '../../shared/base/limits';
import type { Chunks } from '../../shared/import/input/chunks';
import { damaged, decodeBackup, encodeBackup, FROM_NEWER_VERSION, type Entry, type Header } from './backup-format';
import { connect, type Database } from './database';
import { isKnownMigration, migrate } from './migrations';
import { sqliteDialect } from './sqlite';
import type { Tables } from './tables';
import { liftTimeLimits, retryWhileLocked } from './transactions';

/** Each table's primary key, or `null` to leave the table out. A table comes after those that it refers to. */
export const BACKUP_KEYS: { [Name in keyof Tables]: (keyof Tables[Name])[] | null } = {
  documents: ['id'],
  document_versions: ['document_id', 'version'],
  vendors: ['id'],
  accounts: ['id'],
  api_tokens: ['id'],
  audit_events: ['id'],
  // A restore must not bring back a sign-in that has since ended, or a lockout.
  sessions: null,
  login_attempts: null,
  locks: null,
};

/** Few, since a row may hold a document of several megabytes. */
const ROWS_PER_READ = 50;

async function* rowsOf(database: Database, table: string, key: string[]): AsyncGenerator<Entry['row']> {
  const columns = sql.join(key.map((column) => sql.id(column)));
  let after = sql``;
  for (;;) {
    const { rows } = await sql<Entry['row']>`
      select * from ${sql.id(table)} ${after} order by ${columns} limit ${ROWS_PER_READ}`.execute(database);
    yield* rows;
    const last = rows.at(-1);
    if (!last) return;
    after = sql`where (${columns}) > (${sql.join(key.map((column) => last[column]))})`;
  }
}

async function* entriesOf(database: Database): AsyncGenerator<Entry> {
  for (const [table, key] of Object.entries(BACKUP_KEYS)) {
    if (key === null) continue;
    for await (const row of rowsOf(database, table, key)) yield { table, row };
  }
}

async function lastMigration(database: Database): Promise<string> {
  const { rows } = await sql<{ name: string }>`select max(name) as name from kysely_migration`.execute(database);
  return rows[0]?.name ?? '';
}

async function countDocuments(database: Database): Promise<number> {
  const counted = database.selectFrom('documents').select(({ fn }) => fn.countAll<number>().as('count'));
  return (await counted.executeTakeFirstOrThrow()).count;
}

/**
 * Hands `write` the lines of one snapshot. Servers go on writing meanwhile.
 * @returns The number of documents in that snapshot.
 */
export function backUp(database: Database, write: (lines: AsyncIterable<string>) => Promise<void>): Promise<number> {
  return database
    .transaction()
    .setIsolationLevel('repeatable read')
    .setAccessMode('read only')
    .execute(async (snapshot) => {
      await liftTimeLimits(snapshot);
      const header: Header = {
        formatVersion: FORMAT_VERSION,
        kind: 'backup',
        migration: await lastMigration(snapshot),
        createdAt: new Date().toISOString(),
      };
      await write(encodeBackup({ header, entries: entriesOf(snapshot) }));
      return countDocuments(snapshot);
    });
}

async function insert(database: Database, { table, row }: Entry): Promise<void> {
  const columns = sql.join(Object.keys(row).map((column) => sql.id(column)));
  await sql`insert into ${sql.id(table)} (${columns}) values (${sql.join(Object.values(row))})`.execute(database);
  // libsql frees a statement, and the values bound to it, only when the event loop turns.
  await setImmediate();
}

/**
 * Loads a backup into a temporary SQLite with the tables that it was written from, and migrates it there. So an old backup
 * needs no code of its own, and the real database is not touched until the whole file has been checked.
 * @param folder An empty one, which the caller removes.
 */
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

async function refuseIfNotEmpty(database: Database): Promise<void> {
  const first = await entriesOf(database).next();
  if (first.done) return;
  throw new InputError('This database already holds data. Add --replace to delete it and restore the backup.');
}

/**
 * All or nothing.
 * @returns The number of documents restored.
 */
export function restore(staged: Database, target: Database, { replace }: { replace: boolean }): Promise<number> {
  return retryWhileLocked(() =>
    target.transaction().execute(async (transaction) => {
      await liftTimeLimits(transaction);
      if (!replace) await refuseIfNotEmpty(transaction);
      for (const table of Object.keys(BACKUP_KEYS).toReversed()) {
        await sql`delete from ${sql.id(table)}`.execute(transaction);
      }
      for await (const entry of entriesOf(staged)) await insert(transaction, entry);
      return countDocuments(staged);
    }),
  );
}
