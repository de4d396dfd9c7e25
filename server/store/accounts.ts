/** Reads accounts. They are disabled, never deleted, so that their documents and the audit log keep their meaning. */
import type { Selectable } from 'kysely';
import type { Account } from '../../shared/api/accounts';
import { quote } from '../../shared/base/errors';
import type { Caller } from '../auth/caller';
import { HttpError } from '../http-error';
import type { Database } from './database';
import { nameKey } from './names';
import type { Tables } from './tables';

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
  if (!row) throw new HttpError(404, `There is no account ${quote(id)}.`);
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
  return { standing: row.role, name: row.name, account: accountOf(row), vendor };
}

/** By any spelling of its name. */
export function findAccount(database: Database, name: string): Promise<AccountRow | undefined> {
  return database.selectFrom('accounts').selectAll().where('name_key', '=', nameKey(name)).executeTakeFirst();
}

export async function hasAdministrator(database: Database): Promise<boolean> {
  const enabled = database.selectFrom('accounts').select('id').where('disabled', '=', 0);
  return (await enabled.where('role', '=', 'administrator').executeTakeFirst()) !== undefined;
}
