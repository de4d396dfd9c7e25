/** Sessions are rows, so that every server on one database honours them, and sees them end. */
import type { Caller } from '../auth/caller';
import { digest, newSecret } from '../auth/secrets';
import { callerOfAccount } from './accounts';
import type { Database } from './database';

export const SESSION_SECONDS = 14 * 24 * 60 * 60;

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
