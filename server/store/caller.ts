/** Who is asking, and whose documents are theirs. */
import type { Account, Role, Vendor } from '../../shared/api/accounts';
import { quote } from '../../shared/base/errors';
import { Refusal } from '../base/refusal';
import { nameKey } from './names';

/** `local` is whoever reaches a server without accounts. `token` is a vendor's API token. */
export type CallerRole = Role | 'anonymous' | 'local' | 'token';

export interface Caller {
  role: CallerRole;
  /** As the audit log names it. */
  name: string;
  account: Account | null;
  vendor: Vendor | null;
  /** The most that its account may hold, and its vendor too. Without it, there is no limit. */
  quotaBytes?: number;
}

export const ANONYMOUS: Caller = { role: 'anonymous', name: 'anonymous', account: null, vendor: null };
export const LOCAL: Caller = { ...ANONYMOUS, role: 'local', name: 'the local user' };

/** Whose share of the server the caller uses: its account's, or for a token its vendor's. `null` for anyone else. */
export function userOf({ account, vendor }: Caller): string | null {
  return account?.id ?? vendor?.id ?? null;
}

/** The owner of what is saved without accounts. */
export const NOBODY = '';

/** The owner of what the caller saves without publishing it. */
export function privateOwner({ role, account }: Caller): string {
  if (role === 'local') return NOBODY;
  if (!account) throw new Error(`A route let a caller without an account (${role}) save a private document.`);
  return account.id;
}

/** The owners whose documents the caller may change. */
export function ownersOf({ role, account, vendor }: Caller): string[] {
  const unowned = role === 'local' || role === 'administrator' ? NOBODY : undefined;
  return [account?.id, vendor?.id, unowned].filter((owner) => owner !== undefined);
}

export function requireOwnName(publisher: Vendor, name: string): void {
  if (nameKey(name) === nameKey(publisher.name)) return;
  const own = quote(publisher.name);
  throw new Refusal('forbidden', `You can act only for the vendor ${own}, not for ${quote(name)}. Nothing was stored.`);
}
