/** The limit on what one account, or one vendor, keeps on the server: the JSON of every version of its documents. */
import { sql } from 'kysely';
import { formatBytes } from '../../shared/base/format';
import { Refusal } from '../base/refusal';
import { NOBODY, type Caller } from './caller';
import type { Database } from './database';
import { takeLock } from './transactions';

async function storedBytes(transaction: Database, owner: string): Promise<number> {
  const { bytes } = await transaction
    .selectFrom('documents')
    .innerJoin('document_versions', 'document_id', 'id')
    .where('owner', '=', owner)
    // Neither database has to read a body to know its length.
    .select(sql<number>`coalesce(sum(octet_length(body)), 0)`.as('bytes'))
    .executeTakeFirstOrThrow();
  return bytes;
}

/** Only new versions are refused, so what is already past the quota can still be opened, shared and deleted. */
export async function refuseOverQuota(
  transaction: Database,
  { quotaBytes, vendor }: Caller,
  owner: string,
  addedBytes: number,
): Promise<void> {
  if (quotaBytes === undefined || owner === NOBODY) return;
  // A plan and a profile are saved under different locks, and both could take the last of the room.
  await takeLock(transaction, `quota ${owner}`);
  const stored = await storedBytes(transaction, owner);
  if (stored + addedBytes <= quotaBytes) return;
  throw new Refusal(
    'too-large',
    `Nothing was stored. ${owner === vendor?.id ? 'Your vendor' : 'Your account'} has used ${formatBytes(stored)} of its ` +
      `storage quota of ${formatBytes(quotaBytes)}, and this needs ${formatBytes(addedBytes)} more. Every saved version ` +
      'counts. Delete what you no longer need, or ask an administrator to raise the quota.',
  );
}
