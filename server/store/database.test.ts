import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, test, vi } from 'vitest';
import { DATABASES, dropConnections, emptyPostgres, emptyStore } from '../../fixtures/testing/databases';
import { scratchFolder } from '../../fixtures/testing/needs';
import { openDatabase } from './database';
import { sqlitePath } from './sqlite';

describe.for(DATABASES)('%s', (kind) => {
  test('is refused if a newer version wrote it', async (context) => {
    const store = await emptyStore(context, kind);
    await sql`insert into kysely_migration values ('999-future', '2999-01-01T00:00:00.000Z')`.execute(
      await store.open(),
    );
    await expect(store.open()).rejects.toThrow('newer Headroom');
  });

  test('gives counts as numbers, and takes a NUL', async (context) => {
    const database = await (await emptyStore(context, kind)).open();
    const { rows } = await sql`select count(*) as found from documents where id = ${'a\0b'}`.execute(database);
    expect(rows).toEqual([{ found: 0 }]);
  });
});

test('once SQLite is closed, its one file holds every write', async () => {
  const [folder, copy] = [scratchFolder(), scratchFolder()];
  const database = await openDatabase(folder);
  await database.insertInto('vendors').values({ id: '1', name: 'Acme', name_key: 'acme' }).execute();
  await database.selectFrom('vendors').selectAll().execute();
  await database.destroy();
  copyFileSync(sqlitePath(folder), sqlitePath(copy));
  const copied = await openDatabase(copy);
  expect(await copied.selectFrom('vendors').select('name').execute()).toEqual([{ name: 'Acme' }]);
  await copied.destroy();
});

test('a folder that cannot hold a database is refused', async () => {
  const folder = scratchFolder();
  writeFileSync(sqlitePath(folder), 'These are notes, not a database.'.repeat(10));
  for (const data of [folder, join(sqlitePath(folder), 'inside')]) {
    await expect(openDatabase(data)).rejects.toThrow(/headroom-test-.*: Cannot keep .* choose another --data/);
  }
});

describe('a PostgreSQL', () => {
  const changed = (parts: Partial<URL>) => (url: string) => Object.assign(new URL(url), parts).href;

  test.for<[string, (url: string) => string, string]>([
    ['another scheme', (url) => url.replace(/^\w+/, 'mysql'), 'not a PostgreSQL URL'],
    ['a / in its password', (url) => changed({ password: 'hunter2' })(url).replace('@', '/x@'), 'percent-encode'],
    ['a wrong password', changed({ password: 'hunter2' }), 'refused the user name or the password'],
    ['an unknown database', changed({ pathname: 'headroom_test_absent' }), 'createdb'],
  ])('URL with %s is explained, without the password', async ([, spoil, remedy], context) => {
    const url = spoil(await emptyPostgres(context));
    const message = await openDatabase(scratchFolder(), url).then(String, String);
    expect(message).toMatch(/^InputError: DATABASE_URL: /);
    expect(message).toContain(remedy);
    expect(message).not.toContain(/:([^:]+)@/.exec(url)![1]);
  });

  test('database that is not in UTF-8 is refused', async (context) => {
    await expect(openDatabase(scratchFolder(), await emptyPostgres(context, 'LATIN1'))).rejects.toThrow('UTF-8');
  });

  test('database is migrated once when several open it together', async (context) => {
    const store = await emptyStore(context, 'PostgreSQL');
    for (const database of await Promise.all(Array.from({ length: 5 }, store.open))) {
      expect(await database.selectFrom('documents').selectAll().execute()).toEqual([]);
    }
  });

  test('connection that is dropped, idle or in a transaction, is replaced', async (context) => {
    const warn = vi.spyOn(console, 'error').mockReturnValue();
    context.onTestFinished(() => warn.mockRestore());
    const store = await emptyStore(context, 'PostgreSQL');
    const database = await store.open();
    const drop = () => dropConnections(store.env.DATABASE_URL);

    await drop();
    await expect.poll(() => warn.mock.calls.join()).toContain('A connection to PostgreSQL was lost');
    await expect(database.transaction().execute(drop)).rejects.toThrow(/connection/i);
    expect(await database.selectFrom('documents').selectAll().execute()).toEqual([]);
  });
});
