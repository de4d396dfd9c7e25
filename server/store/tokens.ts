/** API tokens. A token belongs to a vendor, whichever account made it. */
import type { IssuedToken, Token, Vendor } from '../../shared/api/accounts';
import { quote } from '../../shared/base/errors';
import { Refusal } from '../base/refusal';
import { ensureVendor } from './accounts';
import { recordAudit } from './audit';
import type { Caller } from './caller';
import type { Database } from './database';
import { digest, newSecret } from './secrets';
import { newId } from './tables';
import { withLock } from './transactions';

/** So that a token is known for what it is where it leaks, and never starts like a command-line option. */
const PREFIX = 'hr_';

export function createToken(
  database: Database,
  actor: string,
  vendorName: string,
  label: string | null,
): Promise<IssuedToken> {
  return withLock(database, 'tokens', async (transaction) => {
    const vendor = await ensureVendor(transaction, vendorName);
    const [id, token, createdAt] = [newId(), PREFIX + newSecret(), new Date().toISOString()];
    await transaction
      .insertInto('api_tokens')
      .values({ id, token_hash: digest(token), vendor_id: vendor.id, label, created_by: actor, created_at: createdAt })
      .execute();
    await recordAudit(transaction, actor, {
      action: 'create-token',
      subject: vendor.name,
      subjectId: id,
      detail: label,
    });
    return { id, vendor: vendor.name, label, createdBy: actor, createdAt, token };
  });
}

/** Newest first: those of one vendor, or with `null` of all. */
export function listTokens(database: Database, vendor: Vendor | null): Promise<Token[]> {
  const tokens = database
    .selectFrom('api_tokens')
    .innerJoin('vendors', 'vendors.id', 'vendor_id')
    .select(['api_tokens.id', 'name as vendor', 'label', 'created_by as createdBy', 'created_at as createdAt'])
    .orderBy('api_tokens.id', 'desc');
  return (vendor ? tokens.where('vendor_id', '=', vendor.id) : tokens).execute();
}

export function revokeToken(database: Database, caller: Caller, id: string): Promise<void> {
  return withLock(database, 'tokens', async (transaction) => {
    const token = (await listTokens(transaction, caller.vendor)).find((other) => other.id === id);
    if (!token) throw new Refusal('not-found', `There is no token ${quote(id)}. It may have been revoked.`);
    await transaction.deleteFrom('api_tokens').where('id', '=', id).execute();
    const { vendor: subject, label: detail } = token;
    await recordAudit(transaction, caller.name, { action: 'revoke-token', subject, subjectId: id, detail });
  });
}

export async function callerOfToken(database: Database, token: string): Promise<Caller | undefined> {
  const row = await database
    .selectFrom('api_tokens')
    .innerJoin('vendors', 'vendors.id', 'vendor_id')
    .select(['api_tokens.id', 'label', 'vendor_id', 'name'])
    .where('token_hash', '=', digest(token))
    .executeTakeFirst();
  if (!row) return undefined;
  const name = `${row.name}'s token ${quote(row.label ?? row.id)}`;
  return { role: 'token', name, account: null, vendor: { id: row.vendor_id, name: row.name } };
}
