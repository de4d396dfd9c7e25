import { setImmediate } from 'node:timers/promises';
import { batchesOf } from './transactions';

/**
 * Looks rows up by id, with one query for all that are asked for in one turn of the event loop. Under load, a query for
 * each would cost nearly half as much as a prediction. The query starts after every question, so no answer is stale.
 */
export function gathered<Row extends { id: string }>(
  load: (ids: string[]) => Promise<Row[]>,
): (id: string) => Promise<Row | undefined> {
  let open: { ids: Set<string>; rows: Promise<Map<string, Row>> } | undefined;

  async function loadSoon(ids: Set<string>): Promise<Map<string, Row>> {
    await setImmediate();
    open = undefined;
    const rows = new Map<string, Row>();
    for await (const batch of batchesOf([...ids])) for (const row of await load(batch)) rows.set(row.id, row);
    return rows;
  }

  return async (id) => {
    const ids = open?.ids ?? new Set();
    open ??= { ids, rows: loadSoon(ids) };
    ids.add(id);
    return (await open.rows).get(id);
  };
}
