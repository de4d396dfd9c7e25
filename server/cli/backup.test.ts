import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { DATABASES, emptyStore, type Store } from '../../fixtures/testing/databases';
import { ROOT, scratchFolder } from '../../fixtures/testing/needs';
import { headroom, startHeadroom } from '../../fixtures/testing/program';

const SMALL = join(ROOT, 'fixtures/testing/backup-001.jsonl');

function on(store: Store, args: string[], input?: string) {
  return headroom([...args, '--data', store.data], input === undefined ? undefined : Buffer.from(input), store.env);
}

const refusal = (message: string) => ({ status: 2, stdout: '', stderr: expect.stringContaining(message) });

test.for(DATABASES)('a %s that holds data is replaced only when asked', async (kind, context) => {
  const store = await emptyStore(context, kind);
  const database = await store.open();
  await database.insertInto('vendors').values({ id: 'old', name: 'Old', name_key: 'old' }).execute();
  const vendors = () => database.selectFrom('vendors').select('id').execute();
  expect(on(store, ['restore', SMALL])).toMatchObject(refusal('Add --replace'));
  expect(on(store, ['restore', '--replace'], readFileSync(SMALL, 'utf8').slice(0, -20))).toMatchObject(
    refusal('standard input: This backup is damaged: it is cut short'),
  );
  expect(await vendors()).toEqual([{ id: 'old' }]);
  expect(on(store, ['restore', SMALL, '--replace'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('1 document.'),
  });
  expect(await vendors()).toEqual([]);
});

test('a backup goes to standard output, to --output, or through a link', async (context) => {
  const store = await emptyStore(context, 'SQLite');
  on(store, ['restore', SMALL]);
  const folder = scratchFolder();
  const [file, link] = [join(folder, 'file'), join(folder, 'link')];
  writeFileSync(file, 'yesterday', { mode: 0o644 });
  symlinkSync(file, link);
  expect(on(store, ['backup', '--output', link])).toMatchObject({ status: 0, stdout: '' });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder)).toEqual(['file', 'link']);

  const { stdout } = on(store, ['backup']);
  const rows = (backup: string) => backup.split('\n').slice(1, -2);
  expect(rows(stdout)).toHaveLength(2);
  expect(rows(readFileSync(file, 'utf8'))).toEqual(rows(stdout));
  expect(on(await emptyStore(context, 'SQLite'), ['restore', '-'], stdout).status).toBe(0);
});

test('a backup that fails leaves the last one, and no part of its own', async (context) => {
  const store = await emptyStore(context, 'SQLite');
  await sql`drop table audit_events`.execute(await store.open());
  const folder = scratchFolder();
  writeFileSync(join(folder, 'file'), 'yesterday');
  expect(on(store, ['backup', join(folder, 'file')])).toMatchObject(refusal('audit_events'));
  expect(readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual(['yesterday']);
});

test.for(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)('%s in a restore leaves nothing staged', async (name) => {
  const [temporary, data] = [scratchFolder(), scratchFolder()];
  const path = join(scratchFolder(), 'pipe');
  execFileSync('mkfifo', [path]);
  const { signal, exited } = startHeadroom(['restore', path, '--data', data], { env: { TMPDIR: temporary } });
  const pipe = await open(path, 'w');
  await pipe.write(readFileSync(SMALL, 'utf8').slice(0, -20));
  await expect.poll(() => readdirSync(temporary, { recursive: true }).join()).toContain('headroom.sqlite');
  signal(name);
  expect(await exited).toEqual([null, name]);
  await pipe.close();
  expect([readdirSync(temporary), readdirSync(data)]).toEqual([[], []]);
});

test('an interrupted backup leaves the last one, and no part of its own', async (context) => {
  const store = await emptyStore(context, 'PostgreSQL');
  const database = await store.open();
  // Its last table takes a minute to read.
  await sql`drop table audit_events; create view audit_events as select pg_sleep(60)::text as id`.execute(database);
  const folder = scratchFolder();
  writeFileSync(join(folder, 'file'), 'yesterday');
  const { signal, exited } = startHeadroom(['backup', join(folder, 'file')], { env: store.env });
  await expect.poll(() => readdirSync(folder)).toHaveLength(2);
  signal('SIGINT');
  expect(await exited).toEqual([null, 'SIGINT']);
  expect(readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual(['yesterday']);
});

test('a slip of the hand is refused, and creates nothing', async (context) => {
  const store = await emptyStore(context, 'SQLite');
  const absent = join(store.data, 'absent');
  expect(headroom(['backup', '--data', absent])).toMatchObject(refusal('There is no database here'));
  expect(headroom(['restore', absent, '--data', absent])).toMatchObject(refusal('No such file'));
  expect(existsSync(absent)).toBe(false);
  expect(headroom(['restore', SMALL, '--data', absent], undefined, { TMPDIR: absent })).toMatchObject(
    refusal('TMPDIR'),
  );
  await store.open();
  expect(on(store, ['backup', join(store.data, 'headroom.sqlite')])).toMatchObject(refusal('This is an input file'));
  expect(on(store, ['backup', join(absent, 'file')])).toMatchObject(refusal('No such file or folder'));
  expect(on(store, ['backup', store.data])).toMatchObject(refusal('This is a folder'));
  expect(on(store, ['backup', absent, '--output', absent])).toMatchObject(refusal('Name the file once'));
});
