import { sql } from 'kysely';
import { FORMAT_VERSION } from '../../../shared/base/limits';
import type { Database } from '../database';
import { entriesOf } from './contents';
import { encodeBackup, type Header } from './format';

async function lastMigration(database: Database): Promise<string> {
  const { rows } = await sql<{ name: string }>`select max(name) as name from kysely_migration`.execute(database);
  return rows[0]?.name ?? '';
}

/** Hands `write` the lines of one snapshot. Servers go on writing meanwhile. */
export function backUp(database: Database, write: (lines: AsyncIterable<string>) => Promise<void>): Promise<void> {
  return database
    .transaction()
    .setIsolationLevel('repeatable read')
    .setAccessMode('read only')
    .execute(async (snapshot) => {
      const header: Header = {
        formatVersion: FORMAT_VERSION,
        kind: 'backup',
        migration: await lastMigration(snapshot),
        createdAt: new Date().toISOString(),
      };
      await write(encodeBackup({ header, entries: entriesOf(snapshot) }));
    });
}
