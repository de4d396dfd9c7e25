/** What a backup holds, and how it is read from a database. */
import { sql } from 'kysely';
import type { Database } from '../database';
import type { Tables } from '../tables';
import type { Entry } from './format';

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

export async function* entriesOf(database: Database): AsyncGenerator<Entry> {
  for (const [table, key] of Object.entries(BACKUP_KEYS)) {
    if (key === null) continue;
    for await (const row of rowsOf(database, table, key)) yield { table, row };
  }
}
