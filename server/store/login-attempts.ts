/** Limits guesses at one account's password. The count is in the database, so that all servers share it. */
import { digest } from '../auth/secrets';
import { tooMany } from '../http-error';
import type { Database } from './database';

const MAX_ATTEMPTS = 10;
const WINDOW_MILLISECONDS = 5 * 60_000;

/** Call it before the password is checked, so that guesses sent all at once are counted too. */
export async function countAttempt(database: Database, counter: string): Promise<void> {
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

export async function forgetAttempts(database: Database, counter: string): Promise<void> {
  await database.deleteFrom('login_attempts').where('name_hash', '=', digest(counter)).execute();
}
