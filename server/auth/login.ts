import type { Login } from '../../shared/api/accounts';
import { findAccount } from '../store/accounts';
import type { Database } from '../store/database';
import { countAttempt, forgetAttempts } from '../store/login-attempts';
import { nameKey } from '../store/names';
import { verifyPassword } from './passwords';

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
