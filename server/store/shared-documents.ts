import { sharedDocumentSchema, type SharedDocument } from '../../shared/stored';
import { digest } from '../auth/secrets';
import { HttpError } from '../http-error';
import type { Database } from './database';
import { withBodies } from './document-rows';

/** The newest version of whatever the link was made for, and nothing about its owner. */
export async function findShared(database: Database, token: string): Promise<SharedDocument> {
  const [row] = await withBodies(database.selectFrom('documents').where('share_hash', '=', digest(token)));
  if (!row)
    throw new HttpError(404, 'This link leads nowhere. It may have been revoked: ask its sender for a new one.');
  const { kind, version, updated_at: updatedAt, summary, body } = row;
  return sharedDocumentSchema.parse({ ...JSON.parse(summary), kind, version, updatedAt, document: JSON.parse(body) });
}
