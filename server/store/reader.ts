/** Reads the documents of one kind that a caller may see: the saved ones, newest first, and then the built-in ones. */
import { sql } from 'kysely';
import type { Entry, ListQuery, Page } from '../../shared/api/stored';
import { memoised } from '../../shared/base/collections';
import { printable, quote } from '../../shared/base/errors';
import { findBuiltIn, parseReference, versionsOf, type BuiltIn } from '../../shared/catalogue/versions';
import type { Caller } from '../auth/caller';
import { HttpError } from '../http-error';
import type { Database } from './database';
import {
  ENTRY_COLUMNS,
  entryOf,
  indexOf,
  isOwn,
  stampOf,
  visibleTo,
  type DocumentQuery,
  type EntryRow,
} from './document-rows';
import { gathered } from './gathered';
import type { Kind, Named } from './kinds';
import { searchTextOf } from './names';
import { RecentDocuments } from './recent-documents';
import { comparing, meets, narrowed, NEWEST_FIRST, ordered, type Condition, type Listed } from './selection';
import { parseBody } from './stored-body';

export interface Version<Document> {
  version: number;
  createdAt: string | null;
  document: Document;
}

const BUILT_IN = { builtIn: true, updatedAt: null, editable: false, published: false, withdrawn: null, shared: false };

/** The same for what is private as for what never was, so that ids cannot be probed. */
export function notFound(noun: string, reference: string): HttpError {
  return new HttpError(404, `There is no ${noun} ${quote(reference)}. It may have been deleted, or be private.`);
}

export class Reader<Document, Summary extends Named = Named> {
  private readonly builtInIndexes = new Map<string, { listed: Listed; entry: Entry & Summary }>();
  private readonly recent = new RecentDocuments<Document>();
  /** One for each caller, so that no query is shared with someone who may see more. */
  private readonly rowFinder = memoised((caller: Caller) =>
    gathered((ids) =>
      visibleTo(this.database, caller, this.kind.noun).where('id', 'in', ids).select(ENTRY_COLUMNS).execute(),
    ),
  );

  constructor(
    readonly database: Database,
    readonly kind: Kind<Document, Summary>,
  ) {}

  /** One page of those that match, without their bodies. */
  async list(caller: Caller, query: ListQuery, selection = NEWEST_FIRST): Promise<Page<Entry & Summary>> {
    const { q, builtIn, mine, limit, offset } = query;
    // No name holds a control character, so a search for one must find nothing.
    const search: Condition[] = q === '' ? [] : [['search_text', 'contains', searchTextOf(printable(q))]];
    const conditions = [...search, ...selection.conditions];
    const builtIns = (builtIn === false || mine ? [] : this.kind.builtIns)
      .map((entry) => this.indexed(entry))
      .filter(({ listed }) => conditions.every((condition) => meets(listed, condition)));
    let saved = narrowed(visibleTo(this.database, caller, this.kind.noun), conditions);
    if (builtIn) saved = saved.where(sql.lit(false));
    if (mine !== undefined) saved = saved.where((row) => (mine ? isOwn(row, caller) : row.not(isOwn(row, caller))));

    // Each built-in one may sort before the page, and so push one more saved row into it.
    const skipped = Math.max(0, offset - builtIns.length);
    // Only ids are sorted, or a late page would drag every whole row before it through the sort.
    const ids = ordered(saved, selection.order)
      .select('id')
      .offset(skipped)
      .limit(offset + limit - skipped);
    const page = this.database.selectFrom('documents').where('id', 'in', ids);
    const rows = await ordered(page, selection.order).selectAll().execute();
    const { count } = await saved.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
    const compare = comparing(selection.order);
    const items = [...rows.map((row) => ({ listed: row, entry: this.entryOf(caller, row) })), ...builtIns]
      .toSorted((a, b) => compare(a.listed, b.listed))
      .slice(offset - skipped, offset - skipped + limit);
    return { items: items.map(({ entry }) => entry), total: count + builtIns.length };
  }

  /** @param reference `id` for the newest version, or `id@version`. */
  async get(caller: Caller, reference: string): Promise<Entry & Summary & { document: Document }> {
    const builtIn = findBuiltIn(this.kind.builtIns, reference);
    if (builtIn) return Object.assign({}, this.indexed(builtIn).entry, { document: builtIn.document });
    const { id, version } = parseReference(reference);
    const row = await this.rowFinder(caller)(id);
    if (!row) throw notFound(this.kind.noun, reference);
    const isNewest = version === null || version === row.version;
    const known = isNewest ? this.recent.get(stampOf(row)) : undefined;
    if (known) return Object.assign(this.entryOf(caller, row), { document: known });

    const wanted = { ...row, version: version ?? row.version };
    const stored = await this.database
      .selectFrom('document_versions')
      .where('document_id', '=', id)
      .where('version', '=', wanted.version)
      .select(['body', 'created_at'])
      .executeTakeFirst();
    if (!stored) throw notFound(this.kind.noun, reference);
    const asItWas = { ...wanted, updated_at: stored.created_at };
    const document = this.recent.keep(stampOf(asItWas), stored.body, () => parseBody(this.kind, id, stored.body));
    const entry = isNewest ? this.entryOf(caller, row) : entryOf(asItWas, caller, this.kind.summarise(document));
    return { ...entry, document };
  }

  /** Newest first. */
  async history(caller: Caller, id: string): Promise<Version<Document>[]> {
    const builtIn = findBuiltIn(this.kind.builtIns, id);
    if (builtIn) {
      const released = versionsOf(this.kind.builtIns, builtIn.id).filter(({ version }) => version <= builtIn.version);
      return released.map(({ version, document }) => ({ version, createdAt: null, document }));
    }
    const rows = await this.byId(caller, id)
      .innerJoin('document_versions', 'document_id', 'id')
      .select(['document_versions.version', 'created_at as createdAt', 'body'])
      .orderBy('document_versions.version', 'desc')
      .execute();
    if (rows.length === 0) throw notFound(this.kind.noun, id);
    return rows.map(({ body, ...version }) => ({ ...version, document: parseBody(this.kind, id, body) }));
  }

  protected entryOf(caller: Caller, row: EntryRow): Entry & Summary {
    return entryOf<Summary>(row, caller, JSON.parse(row.summary));
  }

  protected byId(caller: Caller, id: string, database = this.database): DocumentQuery {
    return visibleTo(database, caller, this.kind.noun).where('id', '=', id);
  }

  /** Kept, since a device's summary takes a prediction. */
  private indexed({ id, version, document }: BuiltIn<Document>): { listed: Listed; entry: Entry & Summary } {
    const known = this.builtInIndexes.get(`${id}@${version}`);
    if (known) return known;
    const listed = { ...indexOf(this.kind, document), updated_at: null, withdrawn_reason: null };
    const summary: Summary = JSON.parse(listed.summary);
    const indexed = { listed, entry: { id, version, ...BUILT_IN, ...summary } };
    this.builtInIndexes.set(`${id}@${version}`, indexed);
    return indexed;
  }
}
