/**
 * Transactions that behave alike on both databases. A server writes only through `withLock`, where a wait for another
 * program holds neither the thread nor the connections that reads need.
 */
import { setTimeout } from 'node:timers/promises';
import { PostgresAdapter, sql, type Kysely } from 'kysely';
import { isLocked, outageOf } from './outages';
import type { Tables } from './tables';

type Database = Kysely<Tables>;

const LOCK_WAIT_MILLISECONDS = 10_000;
const RETRY_MILLISECONDS = 20;
/** A write whose connection has gone silent may hang for minutes. After this long, the next one goes ahead. */
const TURN_MILLISECONDS = 30_000;

/** Tries a transaction again for as long as another program's lock is in its way, until the deadline. */
export async function retryWhileLocked<Result>(
  attempt: () => Promise<Result>,
  deadline = Date.now() + LOCK_WAIT_MILLISECONDS,
): Promise<Result> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isLocked(error) || Date.now() >= deadline) throw error;
    }
    await setTimeout(RETRY_MILLISECONDS);
  }
}

/** Until the transaction ends, any other that asks for this lock waits, on any server. */
export async function takeLock(transaction: Database, lock: string): Promise<void> {
  // A second insert of this key waits until the first transaction ends, and then finds the row gone.
  await transaction.insertInto('locks').values({ name: lock }).execute();
  await transaction.deleteFrom('locks').where('name', '=', lock).execute();
}

/** The end of the latest write under each lock, with its error if it failed. */
const latestWrites = new WeakMap<Database, Map<string, Promise<unknown>>>();

/**
 * A transaction that waits for any other with the same lock, so that what it reads stays true. A server's own writes take
 * turns first, so each lock ties up one connection at most.
 * @param lock One of a few fixed names.
 * @param work It may be rolled back and run again.
 */
export function withLock<Result>(
  database: Database,
  lock: string,
  work: (transaction: Database) => Promise<Result>,
): Promise<Result> {
  const deadline = Date.now() + LOCK_WAIT_MILLISECONDS;
  const attempt = (): Promise<Result> =>
    database.transaction().execute(async (transaction) => {
      await takeLock(transaction, lock);
      return work(transaction);
    });
  const latest = latestWrites.get(database) ?? new Map<string, Promise<unknown>>();
  const turn = Promise.race([latest.get(lock), setTimeout(TURN_MILLISECONDS, null, { ref: false })]);
  const result = turn.then((failure) => {
    // Otherwise a long queue would sit through the same outage once for each write in it.
    if (Date.now() >= deadline && outageOf(failure)) throw failure;
    return retryWhileLocked(attempt, deadline);
  });
  const ended = result.then(
    () => null,
    (error: unknown) => error,
  );
  latestWrites.set(database, latest.set(lock, ended));
  return result;
}

/** For a transaction that goes through the whole database, or at the pace of a pipe. Only PostgreSQL has such limits. */
export async function liftTimeLimits(transaction: Database): Promise<void> {
  if (!(transaction.getExecutor().adapter instanceof PostgresAdapter)) return;
  await sql`set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0`.execute(transaction);
}
