/** Real server processes and commands, on databases that they share. */
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { DATABASES, emptyStore, runOnPostgres, type Store } from '../../fixtures/testing/databases';
import { preset } from '../../fixtures/testing/documents';
import { scratchFolder } from '../../fixtures/testing/needs';
import { headroom, startServer } from '../../fixtures/testing/program';
import { CSRF_HEADER } from '../../shared/api/accounts';

const LOGIN = { name: 'Zoë', password: 'a long enough password' };
const PROFILE = { ...preset('trex-branch'), name: 'Büro 東京 🧱 "\\' };
const sheet = (sessions: number) => `vendor,model,tcp_sessions_per_s,tcp_packets_per_s\nÖkowall,Één,${sessions},300000`;

function run(store: Store, args: string[], input = ''): string {
  const { status, stdout, stderr } = headroom([...args, '--data', store.data], Buffer.from(input), store.env);
  expect(status === 0 || stderr).toBe(true);
  return stdout.trim();
}

const addAccount = (store: Store) => run(store, ['account', 'create', LOGIN.name, '--password-stdin'], LOGIN.password);
const addToken = (store: Store) => ({
  authorization: `Bearer ${run(store, ['token', 'create', '--vendor', 'Ökowall'])}`,
});

async function serve({ data, env }: Store) {
  const { url } = await startServer(data, { args: ['--auth'], env });
  const call = (method: string, path: string, headers: Record<string, string> = {}, body?: object | string) => {
    const isTable = typeof body === 'string';
    const type = body && { 'content-type': isTable ? 'text/csv' : 'application/json' };
    return fetch(`${url}/api/v1${path}`, {
      method,
      headers: { [CSRF_HEADER]: '1', ...type, ...headers },
      body: isTable ? body : JSON.stringify(body),
    });
  };
  const json = async (...request: Parameters<typeof call>) => (await call(...request)).json();
  const signIn = async () => ({
    cookie: (await call('POST', '/session', {}, LOGIN)).headers.getSetCookie()[0]!.split(';')[0]!,
  });
  return { call, json, signIn };
}

describe.for(DATABASES)('two servers that start together on an empty %s', (kind) => {
  test("see each other's sign-ins and writes, and let only one of two edits win", async (context) => {
    const store = await emptyStore(context, kind);
    const [a, b] = await Promise.all([serve(store), serve(store)]);
    addAccount(store);
    const member = await a.signIn();
    const { id } = await b.json('POST', '/profiles', member, PROFILE);
    const path = `/profiles/${id}`;
    expect((await a.json('GET', path, member)).document).toEqual(PROFILE);

    for (let version = 1; version <= 10; version++) {
      const headers = { ...member, 'if-match': `"${version}"` };
      const edits = await Promise.all([a, b].map(({ call }) => call('PUT', path, headers, PROFILE)));
      expect(new Set(edits.map(({ status }) => status))).toEqual(new Set([200, 409]));
    }

    const vendor = addToken(store);
    await Promise.all([a, b, a, b].map(({ call }, index) => call('POST', '/devices', vendor, sheet(20_000 + index))));
    expect((await b.json('GET', '/devices?builtIn=false')).items).toMatchObject([{ model: 'Één', version: 4 }]);

    await b.call('DELETE', '/session', member);
    expect((await a.call('GET', path, member)).status).toBe(404);
  });
});

test('a server outlives its connections to PostgreSQL', async (context) => {
  const store = await emptyStore(context, 'PostgreSQL');
  const { call } = await serve(store);
  await runOnPostgres(
    store.env.DATABASE_URL,
    'select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()',
  );
  await expect.poll(async () => (await call('GET', '/health')).status).toBe(200);
});

/** Read without the backup's own list of tables. */
async function rowsByTable(store: Store): Promise<Record<string, string[]>> {
  const database = await store.open();
  const tables: Record<string, string[]> = {};
  for (const { name } of await database.introspection.getTables()) {
    const { rows } = await sql`select * from ${sql.id(name)}`.execute(database);
    tables[name] = rows.map((row) => JSON.stringify(row)).toSorted();
  }
  return tables;
}

describe.for(DATABASES)('a backup of %s', (from) => {
  test.for(DATABASES)('restored to %s equals its source', async (to, context) => {
    const [source, target] = [await emptyStore(context, from), await emptyStore(context, to)];
    addAccount(source);
    const vendor = addToken(source);
    const before = await serve(source);
    const member = await before.signIn();
    for (const sessions of [20_000, 25_000]) await before.call('POST', '/devices', vendor, sheet(sessions));
    const { id } = await before.json('POST', '/profiles', member, PROFILE);
    const { token } = await before.json('POST', `/profiles/${id}/share`, member);
    await before.call('POST', '/session', {}, { ...LOGIN, password: 'wrong' });

    const file = join(scratchFolder(), 'backup.jsonl');
    run(source, ['backup', file]);
    run(target, ['restore', file]);
    const original = await rowsByTable(source);
    expect(Object.keys(original).filter((table) => original[table]!.length === 0)).toEqual(['locks']);
    expect(await rowsByTable(target)).toEqual({ ...original, sessions: [], login_attempts: [] });

    const after = await serve(target);
    expect((await after.json('GET', `/profiles/${id}`, await after.signIn())).document).toEqual(PROFILE);
    expect((await after.json('GET', `/shared/${token}`)).document).toEqual(PROFILE);
    expect((await after.json('POST', '/devices', vendor, sheet(30_000))).items).toMatchObject([{ version: 3 }]);
  });
});
