import type { Vendor } from '../../shared/api/accounts';
import type { Database } from './database';
import { newId } from './ids';
import { nameKey } from './names';

/** Creates the vendor if it is new. Otherwise its first spelling stands. */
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
