import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DATABASES, emptyStore, type Store } from '../../fixtures/testing/databases';
import { appOn, clientOf, PASSWORD, PLAN, read, save, startHosting } from '../../fixtures/testing/hosting';
import { connectOutsider } from '../../fixtures/testing/outsider';
import { backUp } from './backup';
import type { Database } from './database';
import { withLock } from './transactions';

async function lockedOut(store: Store) {
  const outsider = await connectOutsider(store);
  onTestFinished(outsider.close);
  await outsider.lock();
  return outsider;
}

/** Runs the clock a hundred times as fast, so that a wait for a lock runs out soon. */
function hurry(): () => void {
  const timer = setInterval(() => vi.setSystemTime(Date.now() + 1000), 10);
  const stop = () => {
    clearInterval(timer);
    vi.useRealTimers();
  };
  onTestFinished(stop);
  return stop;
}

const rowsIn = async (database: Database, table: 'sessions' | 'documents') =>
  (await database.selectFrom(table).selectAll().execute()).length;

describe.for(DATABASES)('on %s', (kind) => {
  test('while writes wait for a lock, reads and pages are answered, and then the writes go through', async (context) => {
    const { app, store, anonymous, member, signIn } = await startHosting(context, kind);
    // More of each kind than PostgreSQL's pool has connections.
    const leaving = await Promise.all(Array.from({ length: 12 }, () => signIn('stranger')));
    const outsider = await lockedOut(store);
    let answered = 0;
    const writes = leaving
      .flatMap((client) => [client('DELETE', '/session'), member('POST', '/plans', PLAN)])
      .map((write) => write.then(({ statusCode }) => statusCode).finally(() => answered++));
    await sleep(200);

    const reads = [await anonymous('GET', '/health'), await member('GET', '/plans'), await app.inject('/')];
    expect([answered, ...reads.map(({ statusCode }) => statusCode)]).toEqual([0, 200, 200, 200]);
    await outsider.unlock();
    expect(await Promise.all(writes)).toEqual(leaving.flatMap(() => [204, 201]));
  });

  test('after a wait for a lock has run out, the next writes are committed', async (context) => {
    const { store, anonymous, member, stranger } = await startHosting(context, kind, { logLevel: 'silent' });
    const other = await store.open();
    const sessions = await rowsIn(other, 'sessions');
    const outsider = await lockedOut(store);
    const stopHurrying = hurry();
    const refusals = await Promise.all([
      ...Array.from({ length: 20 }, () => member('POST', '/plans', PLAN)),
      stranger('DELETE', '/session'),
      anonymous('POST', '/session', { name: 'member', password: PASSWORD }),
    ]);
    stopHurrying();
    for (const refusal of refusals) {
      expect(refusal.json()).toMatchObject({ status: 503, detail: expect.stringContaining('has locked the database') });
    }
    await outsider.unlock();

    expect((await stranger('DELETE', '/session')).statusCode).toBe(204);
    expect(await rowsIn(other, 'sessions')).toBe(sessions - 1);
    await save(member, 'plans', PLAN);
    expect(await rowsIn(other, 'documents')).toBe(1);
  });
});

test('a command waits for a locked SQLite, and says so if the lock stays', async (context) => {
  const store = await emptyStore(context, 'SQLite');
  await store.open();
  const outsider = await lockedOut(store);
  const stopHurrying = hurry();
  await expect(store.open()).rejects.toThrow('Another program has locked the database');
  stopHurrying();
  const [database] = await Promise.all([store.open(), sleep(100).then(outsider.unlock)]);
  expect(await rowsIn(database, 'documents')).toBe(0);
});

describe('PostgreSQL', () => {
  const limitsOf = async (database: Database) => {
    const { rows } = await sql`select current_setting('lock_timeout') as lock,
      current_setting('idle_in_transaction_session_timeout') as idle,
      current_setting('statement_timeout') as statement`.execute(database);
    return rows[0];
  };

  test('limits the time of locks, pauses and statements', async (context) => {
    const database = await (await emptyStore(context, 'PostgreSQL')).open();
    expect(await limitsOf(database)).toEqual({ lock: '1s', idle: '8s', statement: '30s' });
  });

  test("takes the lock from a server that has stopped in a save, and stores its peer's", async (context) => {
    const store = await emptyStore(context, 'PostgreSQL');
    const [paused, peer] = [await store.open(), clientOf(await appOn(await store.open()))];
    await sql`set idle_in_transaction_session_timeout = '1500ms'`.execute(paused);
    const unfinished = withLock(paused, 'plan', async (transaction) => {
      await transaction.insertInto('vendors').values({ id: 'half', name: 'Half', name_key: 'half' }).execute();
      await save(peer, 'plans', PLAN);
    });
    await expect(unfinished).rejects.toThrow(/connection/);
    expect((await read(peer, '/plans')).total).toBe(1);
    expect(await paused.selectFrom('vendors').selectAll().execute()).toEqual([]);
  });

  test('lets a backup wait for a slow pipe', async (context) => {
    const database = await (await emptyStore(context, 'PostgreSQL')).open();
    await sql`set idle_in_transaction_session_timeout = '300ms'`.execute(database);
    expect(await backUp(database, () => sleep(600))).toBe(0);
    expect(await limitsOf(database)).toMatchObject({ idle: '300ms', statement: '30s' });
  });
});
