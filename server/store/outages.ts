/** The failures of a database that pass by themselves, or once an administrator has acted, and need no restart. */
import { setTimeout } from 'node:timers/promises';
import { sql, type Kysely } from 'kysely';
import { codeOf, messageOf } from '../../shared/base/errors';
import { Refusal } from '../base/refusal';
import type { Tables } from './tables';

const HEALTH_TIMEOUT_MILLISECONDS = 5_000;

/** SQLite reports a quota or a limit on file size as a failed write. 53100 is PostgreSQL's disk_full. */
const NO_ROOM = /^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|53100)$/;
/** PostgreSQL's are a wait for a lock that ran out, and a deadlock. */
const LOCKED = /^(SQLITE_BUSY\w*|55P03|40P01)$/;
/** PostgreSQL's limits on the time of a statement, and of a pause in a transaction. */
const TIMED_OUT = /^(57014|25P03)$/;
/** The network's codes, then PostgreSQL's: a connection fault, too many connections, and stopping or starting. */
const UNREACHABLE = /^(ECONN\w+|E\w+UNREACH|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|08\w{3}|53300|57P0[1-3])$/;
/** The driver gives these no code. */
const DISCONNECTED = /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying)/;

function unavailable(fault: string): Refusal {
  return new Refusal('unavailable', `${fault} Try again in 5 s, and tell an administrator if it lasts.`, 5);
}

export function isLocked(error: unknown): boolean {
  return LOCKED.test(codeOf(error));
}

/** `null` for any other error. */
export function outageOf(error: unknown): Refusal | null {
  const code = codeOf(error);
  if (NO_ROOM.test(code)) {
    return new Refusal(
      'disk-full',
      "The database's disk is full or cannot be written to, so nothing was stored. Ask an administrator to make room, and try again.",
    );
  }
  if (isLocked(error)) return unavailable('Another program has locked the database.');
  if (TIMED_OUT.test(code)) return unavailable('The database took too long.');
  if (!UNREACHABLE.test(code) && !DISCONNECTED.test(messageOf(error))) return null;
  // The connection may have gone between a commit and its answer.
  return unavailable('The database cannot be reached, so a change may not have been stored.');
}

/** It only reads, because a server with a full disk can still do everything except save. */
export async function checkHealth(database: Kysely<Tables>): Promise<void> {
  const answered = new AbortController();
  const silence = async (): Promise<never> => {
    await setTimeout(HEALTH_TIMEOUT_MILLISECONDS, null, { signal: answered.signal });
    throw unavailable('The database does not answer.');
  };
  await Promise.race([sql`select 1`.execute(database), silence()]).finally(() => answered.abort());
}
