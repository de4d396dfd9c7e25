/** Accounts and their vendors. An account is disabled, never deleted, so its documents and the audit log keep their meaning. */
import type { Selectable } from 'kysely';
import type { Account, AccountChange, NewAccount, Role, Vendor } from '../../shared/api/accounts';
import { InputError, quote } from '../../shared/base/errors';
import { Refusal } from '../base/refusal';
import { recordAudit, type AuditEntry } from './audit';
import type { Caller } from './caller';
import type { Database } from './database';
import { forgetAttempts } from './lockout';
import { nameKey } from './names';
import { hashPassword } from './secrets';
import { newId, type Tables } from './tables';
import { withLock } from './transactions';

/** Accounts, their sessions and their lockouts change together, so they have one lock. */
export function changingAccounts<Result>(
  database: Database,
  work: (transaction: Database) => Promise<Result>,
): Promise<Result> {
  return withLock(database, 'accounts', work);
}

/** Creates the vendor if it is new. An existing one keeps the spelling that it was created with. */
export async function ensureVendor(database: Database, name: string): Promise<Vendor> {
  const key = nameKey(name);
  await database
    .insertInto('vendors')
    .values({ id: newId(), name, name_key: key })
    .onConflict((conflict) => conflict.column('name_key').doNothing())
    .execute();
  return database.selectFrom('vendors').select(['id', 'name']).where('name_key', '=', key).executeTakeFirstOrThrow();
}

export function listVendors(database: Database): Promise<Vendor[]> {
  return database.selectFrom('vendors').select(['id', 'name']).orderBy('name_key').execute();
}

type AccountRow = Selectable<Tables['accounts']>;
type AccountWithVendor = AccountRow & { vendor: string | null };

function selectAccounts(database: Database, id?: string): Promise<AccountWithVendor[]> {
  const accounts = database
    .selectFrom('accounts')
    .leftJoin('vendors', 'vendors.id', 'vendor_id')
    .selectAll('accounts')
    .select('vendors.name as vendor')
    .orderBy('accounts.name_key');
  return (id === undefined ? accounts : accounts.where('accounts.id', '=', id)).execute();
}

async function rowOf(database: Database, id: string): Promise<AccountWithVendor> {
  const [row] = await selectAccounts(database, id);
  if (!row) throw new Refusal('not-found', `There is no account ${quote(id)}.`);
  return row;
}

function accountOf({ id, name, role, vendor, disabled, created_at: createdAt }: AccountWithVendor): Account {
  return { id, name, role, vendor, disabled: disabled === 1, createdAt };
}

export async function listAccounts(database: Database): Promise<Account[]> {
  return (await selectAccounts(database)).map(accountOf);
}

export async function getAccount(database: Database, id: string): Promise<Account> {
  return accountOf(await rowOf(database, id));
}

export async function callerOfAccount(database: Database, id: string): Promise<Caller> {
  const row = await rowOf(database, id);
  const vendor = row.vendor_id === null || row.vendor === null ? null : { id: row.vendor_id, name: row.vendor };
  return { role: row.role, name: row.name, account: accountOf(row), vendor };
}

/** By any spelling of its name. */
export function findAccount(database: Database, name: string): Promise<AccountRow | undefined> {
  return database.selectFrom('accounts').selectAll().where('name_key', '=', nameKey(name)).executeTakeFirst();
}

export async function hasAdministrator(database: Database): Promise<boolean> {
  const enabled = database.selectFrom('accounts').select('id').where('disabled', '=', 0);
  return (await enabled.where('role', '=', 'administrator').executeTakeFirst()) !== undefined;
}

async function vendorIdFor(transaction: Database, role: Role, vendor: string | null): Promise<string | null> {
  if (role === 'vendor' && vendor === null) {
    throw new InputError({ path: 'vendor', message: 'Name the vendor that this account publishes for.' });
  }
  if (role !== 'vendor' && vendor !== null) {
    throw new InputError({ path: 'vendor', message: 'Leave the vendor out, or choose the role of vendor.' });
  }
  return vendor === null ? null : (await ensureVendor(transaction, vendor)).id;
}

function statusOf({ role, vendor, disabled }: Account): string {
  return `${role}${vendor === null ? '' : ` for ${vendor}`}${disabled ? ', disabled' : ''}`;
}

export async function createAccount(database: Database, actor: string, wanted: NewAccount): Promise<Account> {
  const { name, role, vendor, password } = wanted;
  const passwordHash = await hashPassword(password);
  return changingAccounts(database, async (transaction) => {
    const taken = await findAccount(transaction, name);
    if (taken) throw new Refusal('conflict', `There is already an account ${quote(taken.name)}. Choose another name.`);
    const id = newId();
    await transaction
      .insertInto('accounts')
      .values({
        id,
        name,
        name_key: nameKey(name),
        role,
        vendor_id: await vendorIdFor(transaction, role, vendor),
        password_hash: passwordHash,
        disabled: 0,
        created_at: new Date().toISOString(),
      })
      .execute();
    // Its owner may have tried the name before the account was ready.
    await forgetAttempts(transaction, name);
    const account = await getAccount(transaction, id);
    await recordAudit(transaction, actor, {
      action: 'create-account',
      subject: name,
      subjectId: id,
      detail: statusOf(account),
    });
    return account;
  });
}

function auditEntriesFor(before: Account, after: Account, hasNewPassword: boolean): AuditEntry[] {
  const about = { subject: after.name, subjectId: after.id };
  const [from, to] = [statusOf(before), statusOf(after)];
  const entries: AuditEntry[] = from === to ? [] : [{ ...about, action: 'change-account', detail: `${from} → ${to}` }];
  return hasNewPassword ? [...entries, { ...about, action: 'change-password' }] : entries;
}

/** A new password, or being disabled, ends all of the account's sessions. A new password, or being enabled, lifts a lockout. */
export async function changeAccount(
  database: Database,
  actor: string,
  id: string,
  change: AccountChange,
): Promise<Account> {
  const passwordHash = change.password === undefined ? undefined : await hashPassword(change.password);
  return changingAccounts(database, async (transaction) => {
    const before = await getAccount(transaction, id);
    const {
      role = before.role,
      disabled = before.disabled,
      vendor = role === 'vendor' ? before.vendor : null,
    } = change;
    const vendorId = await vendorIdFor(transaction, role, vendor);
    await transaction
      .updateTable('accounts')
      .set({ role, vendor_id: vendorId, disabled: Number(disabled), password_hash: passwordHash })
      .where('id', '=', id)
      .execute();
    if (before.role === 'administrator' && !(await hasAdministrator(transaction))) {
      throw new Refusal('conflict', 'This is the last administrator. Make another one first.');
    }
    const hasNewPassword = passwordHash !== undefined;
    if (disabled || hasNewPassword) await transaction.deleteFrom('sessions').where('account_id', '=', id).execute();
    if (hasNewPassword || (before.disabled && !disabled)) await forgetAttempts(transaction, before.name);
    const after = await getAccount(transaction, id);
    await recordAudit(transaction, actor, ...auditEntriesFor(before, after, hasNewPassword));
    return after;
  });
}
