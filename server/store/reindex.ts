import { setImmediate } from 'node:timers/promises';
import { HttpError } from '../http-error';
import type { Database } from './database';
import { INDEX_EDITION, indexOf, isTaken, withBodies, type DocumentRow } from './document-rows';
import type { Kind } from './kinds';
import { parseBody } from './stored-body';
import { exclusively } from './transactions';

async function refresh<Document>(
  transaction: Database,
  kind: Kind<Document>,
  { id, owner, identity: before, body }: DocumentRow & { body: string },
): Promise<void> {
  const { identity, ...index } = indexOf(kind, parseBody(kind, id, body));
  // Sheets that another edition told apart may now be twins. Later uploads add to the newest of them.
  const isTwin = identity !== before && (await isTaken(transaction, owner, identity));
  await transaction
    .updateTable('documents')
    .set({ ...index, identity: isTwin ? null : identity })
    .where('id', '=', id)
    .execute();
}

/** Refreshes what lists and searches use, in the rows that another version of Headroom wrote. */
export async function reindex<Document>(database: Database, kind: Kind<Document>): Promise<void> {
  const stale = await database
    .selectFrom('documents')
    .select('id')
    .where('kind', '=', kind.noun)
    .where('index_edition', '!=', INDEX_EDITION)
    .orderBy('updated_at', 'desc')
    .execute();
  // Without a write, a server can start on a full disk.
  if (stale.length === 0) return;
  await exclusively(database, kind.noun, async (transaction) => {
    for (const { id } of stale) {
      const [row] = await withBodies(transaction.selectFrom('documents').where('id', '=', id));
      if (!row) continue;
      // A newer Headroom's document stays as it is, and is refused when it is opened.
      await refresh(transaction, kind, row).catch((error: unknown) => {
        if (!(error instanceof HttpError)) throw error;
      });
      // libsql frees a statement, and the values bound to it, only when the event loop turns.
      await setImmediate();
    }
  });
}
