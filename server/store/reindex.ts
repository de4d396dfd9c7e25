/** Refreshes what lists and searches use, in the rows that another version of Headroom wrote. */
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../base/refusal';
import type { Database } from './database';
import { INDEX_EDITION, indexOf, isTaken, parseBody, withBodies, type DocumentRow } from './document-rows';
import type { DocumentKind } from './kinds';
import { withLock } from './transactions';

async function refresh<Document>(
  transaction: Database,
  kind: DocumentKind<Document>,
  { id, owner, identity: before, body }: DocumentRow & { body: string },
): Promise<void> {
  const { identity, ...index } = indexOf(kind, parseBody(kind, id, body));
  // Two sheets that another edition told apart may now have one identity. The newer keeps it, and gets later uploads.
  const isDuplicate = identity !== before && (await isTaken(transaction, owner, identity));
  await transaction
    .updateTable('documents')
    .set({ ...index, identity: isDuplicate ? null : identity })
    .where('id', '=', id)
    .execute();
}

export async function reindex<Document>(database: Database, kind: DocumentKind<Document>): Promise<void> {
  const stale = await database
    .selectFrom('documents')
    .select('id')
    .where('kind', '=', kind.noun)
    .where('index_edition', '!=', INDEX_EDITION)
    .orderBy('updated_at', 'desc')
    .execute();
  // Taking the lock is a write, which would stop a server from starting on a full disk.
  if (stale.length === 0) return;
  await withLock(database, kind.noun, async (transaction) => {
    for (const { id } of stale) {
      const [row] = await withBodies(transaction.selectFrom('documents').where('id', '=', id));
      if (!row) continue;
      // A newer Headroom's document stays as it is, and is refused when it is opened.
      await refresh(transaction, kind, row).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
      });
      // libsql frees a statement, and the values bound to it, only when the event loop turns.
      await setImmediate();
    }
  });
}
