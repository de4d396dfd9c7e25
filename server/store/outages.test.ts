import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { emptyStore, runOnPostgres } from '../../fixtures/testing/databases';
import { appOn, clientOf, PLAN, read } from '../../fixtures/testing/hosting';

test('a full SQLite refuses a write whole, still reads, and takes the write once there is room', async (context) => {
  const database = await (await emptyStore(context, 'SQLite')).open();
  const local = clientOf(await appOn(database, { logLevel: 'silent' }));
  await sql`pragma max_page_count = 1`.execute(database);
  const long = { ...PLAN, traffic: { ...PLAN.traffic, warnings: [{ code: 'long', message: 'x'.repeat(9000) }] } };

  const refusal = (await local('POST', '/plans', long)).json();
  expect(refusal).toMatchObject({ status: 507, detail: expect.stringContaining('disk is full') });
  expect(await read(local, '/plans')).toEqual({ items: [], total: 0 });
  expect(await read(local, '/health')).toEqual({ status: 'ok' });

  await sql`pragma max_page_count = 100000`.execute(database);
  expect((await local('POST', '/plans', long)).statusCode).toBe(201);
});

test('a write whose connection to PostgreSQL ends is a 503, and can be repeated', async (context) => {
  const warn = vi.spyOn(console, 'error').mockReturnValue();
  context.onTestFinished(() => warn.mockRestore());
  const store = await emptyStore(context, 'PostgreSQL');
  const local = clientOf(await appOn(await store.open(), { logLevel: 'silent' }));
  const run = (statement: string) => runOnPostgres(store.env.DATABASE_URL, statement);
  await run(`
    create function hang_up() returns trigger language plpgsql as
      'begin perform pg_terminate_backend(pg_backend_pid()); return new; end';
    create trigger hang_up before insert on document_versions for each row execute function hang_up()`);

  const refusal = await local('POST', '/plans', PLAN);
  expect(refusal.json()).toMatchObject({ status: 503, detail: expect.stringContaining('cannot be reached') });
  expect(refusal.headers['retry-after']).toBe('5');

  await run('drop trigger hang_up on document_versions');
  expect((await local('POST', '/plans', PLAN)).statusCode).toBe(201);
  expect((await read(local, '/plans')).total).toBe(1);
});
