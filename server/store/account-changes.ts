/** Creates and changes accounts, and tells the audit log. */
import type { Account, AccountChange, NewAccount, Role } from '../../shared/api/accounts';
import { InputError, quote } from '../../shared/base/errors';
import { hashPassword } from '../auth/passwords';
import { HttpError } from '../http-error';
import { findAccount, getAccount, hasAdministrator } from './accounts';
import { record, type Deed } from './audit';
import type { Database } from './database';
import { newId } from './ids';
import { nameKey } from './names';
import { exclusively } from './transactions';
import { ensureVendor } from './vendors';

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
  return exclusively(database, 'accounts', async (transaction) => {
    const taken = await findAccount(transaction, name);
    if (taken) throw new HttpError(409, `There is already an account ${quote(taken.name)}. Choose another name.`);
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
    const account = await getAccount(transaction, id);
    await record(transaction, actor, {
      action: 'create-account',
      subject: name,
      subjectId: id,
      detail: statusOf(account),
    });
    return account;
  });
}

function deedsOf(before: Account, after: Account, hasNewPassword: boolean): Deed[] {
  const about = { subject: after.name, subjectId: after.id };
  const [from, to] = [statusOf(before), statusOf(after)];
  const deeds: Deed[] = from === to ? [] : [{ ...about, action: 'change-account', detail: `${from} → ${to}` }];
  return hasNewPassword ? [...deeds, { ...about, action: 'change-password' }] : deeds;
}

/** A new password, or being disabled, ends all of the account's sessions. */
export async function changeAccount(
  database: Database,
  actor: string,
  id: string,
  change: AccountChange,
): Promise<Account> {
  const passwordHash = change.password === undefined ? undefined : await hashPassword(change.password);
  return exclusively(database, 'accounts', async (transaction) => {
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
      throw new HttpError(409, 'This is the last administrator. Make another one first.');
    }
    const hasNewPassword = passwordHash !== undefined;
    if (disabled || hasNewPassword) await transaction.deleteFrom('sessions').where('account_id', '=', id).execute();
    const after = await getAccount(transaction, id);
    await record(transaction, actor, ...deedsOf(before, after, hasNewPassword));
    return after;
  });
}
