import { sharedDocumentSchema, type SharedDocument } from '../../shared/api/stored';
import { digest } from '../auth/secrets';
import { HttpError } from '../http-error';
import type { Database } from './database';
import { withBodies } from './document-rows';
import { DEVICES, PLANS, PROFILES } from './kinds';
import { parseBody } from './stored-body';

/** The newest version of whatever the link was made for, and nothing about its owner. */
export async function findShared(database: Database, token: string): Promise<SharedDocument> {
  const [row] = await withBodies(database.selectFrom('documents').where('share_hash', '=', digest(token)));
  if (!row)
    throw new HttpError(404, 'This link leads nowhere. It may have been revoked: ask its sender for a new one.');
  const { id, kind, version, updated_at: updatedAt, summary, body } = row;
  const { schema } = [DEVICES, PROFILES].find(({ noun }) => noun === kind) ?? PLANS;
  const document = parseBody<unknown>({ noun: kind, schema }, id, body);
  return sharedDocumentSchema.parse({ ...JSON.parse(summary), kind, version, updatedAt, document });
}
