import { setImmediate } from 'node:timers/promises';
import type { Database } from './database';

/** Keeps a statement well within both databases' limits on parameters. */
const BATCH_ROWS = 500;

/** Other requests get their turn between two batches. SQLite's driver would never give them one. */
export async function* batchesOf<Row>(rows: readonly Row[]): AsyncGenerator<Row[]> {
  for (let start = 0; start < rows.length; start += BATCH_ROWS) {
    if (start > 0) await setImmediate();
    yield rows.slice(start, start + BATCH_ROWS);
  }
}

/** A transaction that waits for any other with the same lock, on any server, so that what it reads stays true. */
export function exclusively<Result>(
  database: Database,
  lock: string,
  work: (transaction: Database) => Promise<Result>,
): Promise<Result> {
  return database.transaction().execute(async (transaction) => {
    // A second insert of this key waits until the first transaction ends, and then finds the row gone.
    await transaction.insertInto('locks').values({ name: lock }).execute();
    const result = await work(transaction);
    await transaction.deleteFrom('locks').where('name', '=', lock).execute();
    return result;
  });
}
