/** Signing in. Sessions are rows, so every server on one database sees the same. */
import type { Login } from '../../shared/api/accounts';
import { callerOfAccount, changingAccounts, findAccount } from './accounts';
import type { Caller } from './caller';
import type { Database } from './database';
import { countAttempt, forgetAttempts } from './lockout';
import { digest, newSecret, verifyPassword } from './secrets';

export const SESSION_SECONDS = 14 * 24 * 60 * 60;

/** The id of the account, if the password is right and the account is enabled. Every other case looks the same. */
export async function checkLogin(
  database: Database,
  { name, password }: Login,
  address: string,
): Promise<string | null> {
  const account = await findAccount(database, name);
  const source = account?.last_address === address ? 'usual' : 'other';
  // Before the password is checked, so that guesses sent all at once are counted too.
  await changingAccounts(database, (transaction) => countAttempt(transaction, name, source));
  const isRight = await verifyPassword(password, account?.password_hash);
  // Hashing is slow enough for a reset to fall in the middle of it, and the old password must not outlive that.
  const latest = await findAccount(database, name);
  if (!isRight || latest?.disabled !== 0 || latest.password_hash !== account?.password_hash) return null;
  await changingAccounts(database, (transaction) => forgetAttempts(transaction, name, [source]));
  return latest.id;
}

/** @returns The value for the cookie. */
export async function startSession(database: Database, accountId: string, address: string): Promise<string> {
  const secret = newSecret();
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000).toISOString();
  await changingAccounts(database, async (transaction) => {
    await transaction.deleteFrom('sessions').where('expires_at', '<=', new Date().toISOString()).execute();
    await transaction.updateTable('accounts').set({ last_address: address }).where('id', '=', accountId).execute();
    await transaction
      .insertInto('sessions')
      .values({ token_hash: digest(secret), account_id: accountId, expires_at: expiresAt })
      .execute();
  });
  return secret;
}

export async function endSession(database: Database, secret: string): Promise<void> {
  await changingAccounts(database, (transaction) =>
    transaction.deleteFrom('sessions').where('token_hash', '=', digest(secret)).execute(),
  );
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
