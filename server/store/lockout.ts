/** Counts the guesses at each name's password. The counts are rows, so every server on one database sees the same. */
import { tooMany } from '../base/refusal';
import type { Database } from './database';
import { nameKey } from './names';
import { digest } from './secrets';

/** Guesses at one account's password, within the window. */
const MAX_ATTEMPTS = 10;
const WINDOW_MILLISECONDS = 5 * 60_000;

/** The address that the owner last used has a count of its own, so a stranger's guesses do not lock the owner out. */
const SOURCES = ['usual', 'other'] as const;
type Source = (typeof SOURCES)[number];

function counterOf(name: string, source: Source): string {
  return digest(`${source} ${nameKey(name)}`);
}

/** Refuses one attempt too many. */
export async function countAttempt(transaction: Database, name: string, source: Source): Promise<void> {
  const now = Date.now();
  await transaction.deleteFrom('login_attempts').where('expires_at', '<=', new Date(now).toISOString()).execute();
  const { attempts, expires_at: expiresAt } = await transaction
    .insertInto('login_attempts')
    .values({
      name_hash: counterOf(name, source),
      attempts: 1,
      expires_at: new Date(now + WINDOW_MILLISECONDS).toISOString(),
    })
    .onConflict((conflict) =>
      conflict.column('name_hash').doUpdateSet((row) => ({ attempts: row('login_attempts.attempts', '+', 1) })),
    )
    .returning(['attempts', 'expires_at'])
    .executeTakeFirstOrThrow();
  if (attempts > MAX_ATTEMPTS) throw tooMany('wrong passwords for this name', Date.parse(expiresAt) - now);
}

export async function forgetAttempts(
  transaction: Database,
  name: string,
  sources: readonly Source[] = SOURCES,
): Promise<void> {
  const counters = sources.map((source) => counterOf(name, source));
  await transaction.deleteFrom('login_attempts').where('name_hash', 'in', counters).execute();
}
