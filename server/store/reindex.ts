import type { Database } from './database';
import { INDEX_EDITION, indexOf, withBodies } from './document-rows';
import type { Kind } from './kinds';
import { isTaken } from './repository';
import { exclusively } from './transactions';

/** Refreshes what lists and searches use, in the rows that an older Headroom wrote. */
export function reindex<Document>(database: Database, kind: Kind<Document>): Promise<void> {
  return exclusively(database, kind.noun, async (transaction) => {
    const stale = transaction
      .selectFrom('documents')
      .where('kind', '=', kind.noun)
      .where('index_edition', '<', INDEX_EDITION);
    for (const { id, owner, identity: before, body } of await withBodies(stale.orderBy('updated_at', 'desc'))) {
      const { identity, ...index } = indexOf(kind, kind.schema.parse(JSON.parse(body)));
      // Sheets saved before they had identities may be twins. Later uploads add to the newest of them.
      const isTwin = identity !== before && (await isTaken(transaction, owner, identity));
      await transaction
        .updateTable('documents')
        .set({ ...index, identity: isTwin ? null : identity })
        .where('id', '=', id)
        .execute();
    }
  });
}
