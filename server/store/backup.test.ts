import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DATABASES, emptyStore } from '../../fixtures/testing/databases';
import { scratchFolder } from '../../fixtures/testing/needs';
import { backUp, BACKUP_KEYS, restore, stageBackup } from './backup';
import { encodeBackup, type Entry } from './backup-format';
import type { Database } from './database';

async function stage(backup: string): Promise<Database> {
  const bytes = Buffer.from(backup);
  // Small chunks, so that lines and characters are split between them.
  const chunks = Array.from({ length: Math.ceil(bytes.length / 61) }, (_, at) => bytes.subarray(61 * at, 61 * at + 61));
  const staged = await stageBackup(Readable.from(chunks), scratchFolder());
  onTestFinished(() => staged.destroy());
  return staged;
}

function backupOf(migration: string, entries: Entry[]): Promise<string> {
  const header = { formatVersion: 1, kind: 'backup', migration, createdAt: '2026-01-01T00:00:00.000Z' } as const;
  return text(encodeBackup({ header, entries: Readable.from(entries) }));
}

const vendors = (database: Database) => database.selectFrom('vendors').selectAll().orderBy('id').execute();
const vendor = (id: string) => ({ id, name: `Ökowall 防火墙\u2028${id}`, name_key: id });
const addVendors = (database: Database, ...ids: string[]) =>
  database.insertInto('vendors').values(ids.map(vendor)).execute();

/** One profile, in the tables of the first migration. Never regenerate it. */
const FIRST = readFileSync(new URL('../../fixtures/testing/backup-001.jsonl', import.meta.url), 'utf8');

describe.for(DATABASES)('on %s', (kind) => {
  test('every table is backed up, or left out on purpose', async (context) => {
    const database = await (await emptyStore(context, kind)).open();
    const tables = await database.introspection.getTables();
    expect(Object.keys(BACKUP_KEYS).toSorted()).toEqual(tables.map(({ name }) => name).toSorted());
  });

  test('a backup is one snapshot, and does not hold up writers', async (context) => {
    const store = await emptyStore(context, kind);
    const [database, other] = [await store.open(), await store.open()];
    await addVendors(database, ...Array.from({ length: 120 }, (_, index) => `v${index}`));
    const before = await vendors(database);
    let backup = '';
    await backUp(database, async (lines) => {
      let count = 0;
      for await (const line of lines) {
        backup += line;
        if (count++ < 3) await addVendors(other, `written-meanwhile-${count}`);
      }
    });
    expect(await vendors(database)).toHaveLength(123);
    expect(await vendors(await stage(backup))).toEqual(before);
  });

  test("a backup counts its snapshot's documents", async (context) => {
    const store = await emptyStore(context, kind);
    const [database, other] = [await store.open(), await store.open()];
    await restore(await stage(FIRST), database, { replace: false });
    const count = await backUp(database, async (lines) => {
      await text(lines);
      await other.deleteFrom('documents').execute();
    });
    expect(count).toBe(1);
  });

  test('a backup from before later migrations is brought up to date', async (context) => {
    const database = await (await emptyStore(context, kind)).open();
    await restore(await stage(FIRST), database, { replace: false });
    expect(await database.selectFrom('documents').selectAll().execute()).toMatchObject([
      { id: 'office', kind: 'profile', version: 1, owner: '', published: 0, share_hash: null },
    ]);
  });

  test('a restore that fails halfway leaves what was there', async (context) => {
    const database = await (await emptyStore(context, kind)).open();
    await addVendors(database, 'kept');
    await sql`alter table document_versions rename column body to gone`.execute(database);
    await expect(restore(await stage(FIRST), database, { replace: true })).rejects.toThrow('body');
    expect(await vendors(database)).toEqual([vendor('kept')]);
    expect(await database.selectFrom('documents').selectAll().execute()).toEqual([]);
  });
});

const LINES = FIRST.split(/(?<=\n)/);

test.for<[string, string | Promise<string>, string]>([
  ['has no bytes', '', 'empty'],
  ['is something else', 'vendor,model\nA,B\n', 'not a Headroom backup'],
  ['is another kind of document', '{"formatVersion":1,"kind":"plan"}', 'not a Headroom backup'],
  ['ends after a row', LINES.slice(0, -1).join(''), 'cut short'],
  ['ends within a row', FIRST.slice(0, 200), 'cut short'],
  ['has a changed letter', FIRST.replace('Büro', 'Bäro'), 'checksum'],
  ['has lost a row', LINES.toSpliced(2, 1).join(''), 'checksum'],
  ['has a garbled line', LINES.with(1, '\0\0\0\n').join(''), 'line 2 cannot be read'],
  ['is two in one', FIRST + FIRST, 'goes on after its end'],
  ['has a version without its document', LINES.toSpliced(1, 1).join(''), 'a row does not fit'],
  ['names an unknown table', backupOf('001-documents', [{ table: 'other"', row: { id: 1 } }]), 'a row does not fit'],
  ['is in a newer format', '{"formatVersion":2,"kind":"backup"}\n', 'newer Headroom'],
  ['has newer tables', backupOf('999-future', []), 'newer Headroom'],
])('a backup that %s is refused', async ([, backup, message]) => {
  await expect(stage(await backup)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});
