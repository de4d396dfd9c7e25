/**
 * The sheets that a buyer can choose from, as JSON: checking thousands takes seconds, and bytes cost next to nothing to
 * send or to hand to a thread. The database is asked each time which versions are current, as another server may write.
 */
import type { BuiltIn } from '../../shared/catalogue/versions';
import type { Sheet } from '../../shared/devices/sheet';
import { digest } from '../auth/secrets';
import { stampOf, withBodies, type DocumentQuery } from './document-rows';
import { DEVICES } from './kinds';
import { ordered } from './selection';
import { parseBody } from './stored-body';
import { batchesOf } from './transactions';

export interface Snapshot {
  /** The same exactly when the JSON is. */
  tag: string;
  /** A page of `{ id, version, document }`, in UTF-8. */
  json: Uint8Array;
}

interface Item {
  stamp: string;
  json: string;
}

export class CurrentSheets {
  private readonly builtIns = DEVICES.builtIns.map((entry) => JSON.stringify(entry));
  /** Only those of the last call, so that nothing deleted stays. Callers have the published ones in common. */
  private items = new Map<string, Item>();
  private last: Snapshot | undefined;

  async among(visible: DocumentQuery): Promise<Snapshot> {
    const current = visible.where('withdrawn_reason', 'is', null);
    const rows = await ordered(current, []).select(['id', 'version', 'updated_at']).execute();
    const items = new Map<string, Item>();
    const changed: string[] = [];
    for (const row of rows) {
      const known = this.items.get(row.id);
      if (known?.stamp === stampOf(row)) items.set(row.id, known);
      else changed.push(row.id);
    }
    for await (const ids of batchesOf(changed)) {
      for (const row of await withBodies(current.where('id', 'in', ids))) {
        const { id, version, body } = row;
        const entry: BuiltIn<Sheet> = { id, version, document: parseBody(DEVICES, id, body) };
        items.set(id, { stamp: stampOf(row), json: JSON.stringify(entry) });
      }
    }
    this.items = items;
    return this.snapshotOf(rows.flatMap(({ id }) => items.get(id) ?? []));
  }

  private snapshotOf(saved: readonly Item[]): Snapshot {
    const tag = digest([...saved.map(({ stamp }) => stamp), ...this.builtIns].join('\n'));
    if (this.last?.tag === tag) return this.last;
    const all = [...saved.map(({ json }) => json), ...this.builtIns];
    this.last = { tag, json: Buffer.from(`{"items":[${all.join()}],"total":${all.length}}`) };
    return this.last;
  }
}
