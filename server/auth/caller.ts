/** Who is asking, and whose documents are theirs. */
import type { Account, Role, Vendor } from '../../shared/api/accounts';

/** `local` is whoever reaches a server without accounts. `token` is a vendor's API token. */
export type Standing = Role | 'anonymous' | 'local' | 'token';

export interface Caller {
  standing: Standing;
  /** As the audit log names it. */
  name: string;
  account: Account | null;
  vendor: Vendor | null;
}

export const ANONYMOUS: Caller = { standing: 'anonymous', name: 'anonymous', account: null, vendor: null };
export const LOCAL: Caller = { ...ANONYMOUS, standing: 'local', name: 'the local user' };

/** The owner of what is saved without accounts. */
const NOBODY = '';

/** The owner of what the caller saves without publishing it. */
export function privateOwner({ standing, account }: Caller): string {
  if (standing === 'local') return NOBODY;
  if (!account) throw new Error(`A route let a caller without an account (${standing}) save a private document.`);
  return account.id;
}

/** The owners whose documents the caller may change. */
export function ownersOf({ standing, account, vendor }: Caller): string[] {
  const unowned = standing === 'local' || standing === 'administrator' ? NOBODY : undefined;
  return [account?.id, vendor?.id, unowned].filter((owner) => owner !== undefined);
}
