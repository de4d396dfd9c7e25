/** Signing in. Sessions and failed attempts are rows, so every server on one database sees the same. */
import type { Login } from '../../shared/api/accounts';
import { tooMany } from '../base/refusal';
import { callerOfAccount, findAccount } from './accounts';
import type { Caller } from './caller';
import type { Database } from './database';
import { nameKey } from './names';
import { digest, newSecret, verifyPassword } from './secrets';

export const SESSION_SECONDS = 14 * 24 * 60 * 60;
/** Guesses at one account's password, within the window. */
const MAX_ATTEMPTS = 10;
const WINDOW_MILLISECONDS = 5 * 60_000;

/** Call it before the password is checked, so that guesses sent all at once are counted too. */
async function countAttempt(database: Database, counter: string): Promise<void> {
  const now = Date.now();
  await database.deleteFrom('login_attempts').where('expires_at', '<=', new Date(now).toISOString()).execute();
  const { attempts, expires_at: expiresAt } = await database
    .insertInto('login_attempts')
    .values({ name_hash: digest(counter), attempts: 1, expires_at: new Date(now + WINDOW_MILLISECONDS).toISOString() })
    .onConflict((conflict) =>
      conflict.column('name_hash').doUpdateSet((row) => ({ attempts: row('login_attempts.attempts', '+', 1) })),
    )
    .returning(['attempts', 'expires_at'])
    .executeTakeFirstOrThrow();
  if (attempts > MAX_ATTEMPTS) throw tooMany('wrong passwords for this name', Date.parse(expiresAt) - now);
}

async function forgetAttempts(database: Database, counter: string): Promise<void> {
  await database.deleteFrom('login_attempts').where('name_hash', '=', digest(counter)).execute();
}

/** The id of the account, if the password is right and the account is enabled. Every other case looks the same. */
export async function checkLogin(
  database: Database,
  { name, password }: Login,
  address: string,
): Promise<string | null> {
  const account = await findAccount(database, name);
  // The address that the owner last used has a count of its own, so a stranger's guesses do not lock the owner out.
  const counter = `${account?.last_address === address ? 'usual' : 'other'} ${nameKey(name)}`;
  await countAttempt(database, counter);
  const isRight = await verifyPassword(password, account?.password_hash);
  // Hashing is slow enough for a reset to fall in the middle of it, and the old password must not outlive that.
  const latest = await findAccount(database, name);
  if (!isRight || latest?.disabled !== 0 || latest.password_hash !== account?.password_hash) return null;
  await forgetAttempts(database, counter);
  return latest.id;
}

/** @returns The value for the cookie. */
export async function startSession(database: Database, accountId: string, address: string): Promise<string> {
  const secret = newSecret();
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000).toISOString();
  await database.deleteFrom('sessions').where('expires_at', '<=', new Date().toISOString()).execute();
  await database.updateTable('accounts').set({ last_address: address }).where('id', '=', accountId).execute();
  await database
    .insertInto('sessions')
    .values({ token_hash: digest(secret), account_id: accountId, expires_at: expiresAt })
    .execute();
  return secret;
}

export async function endSession(database: Database, secret: string): Promise<void> {
  await database.deleteFrom('sessions').where('token_hash', '=', digest(secret)).execute();
}

export async function callerOfSession(database: Database, secret: string): Promise<Caller | undefined> {
  const session = await database
    .selectFrom('sessions')
    .innerJoin('accounts', 'accounts.id', 'account_id')
    .select('account_id')
    .where('token_hash', '=', digest(secret))
    .where('expires_at', '>', new Date().toISOString())
    .where('disabled', '=', 0)
    .executeTakeFirst();
  return session && callerOfAccount(database, session.account_id);
}
