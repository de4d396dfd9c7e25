/** Reads the documents of one kind that a caller may see: the saved ones, newest first, and then the built-in ones. */
import { sql } from 'kysely';
import { findBuiltIn, parseReference, type BuiltIn } from '../../shared/built-in';
import { printable, quote } from '../../shared/errors';
import type { Entry, ListQuery } from '../../shared/stored';
import type { Caller } from '../auth/caller';
import { HttpError } from '../http-error';
import type { Database } from './database';
import { ENTRY_COLUMNS, entryOf, searchTextOf, visibleTo, withBodies, type DocumentQuery } from './document-rows';
import type { Kind, Named } from './kinds';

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
  private readonly summaries = new Map<string, Summary>();

  constructor(
    readonly database: Database,
    readonly kind: Kind<Document, Summary>,
  ) {}

  /** All that match, without their bodies. */
  async list(
    caller: Caller,
    { q, builtIn, mine }: Pick<ListQuery, 'q' | 'builtIn' | 'mine'>,
  ): Promise<(Entry & Summary)[]> {
    // No name holds a control character, so a search for one must find nothing.
    const needle = searchTextOf(printable(q));
    const pattern = `%${needle.replace(/[!%_]/g, '!$&')}%`;
    const matching = this.newestFirst(caller).where(sql<boolean>`search_text like ${pattern} escape '!'`);
    const rows = builtIn === true ? [] : await matching.select(ENTRY_COLUMNS).execute();
    const builtIns = (builtIn === false ? [] : this.kind.builtIns).filter(({ document }) =>
      searchTextOf(this.kind.searchedIn(document)).includes(needle),
    );
    return [
      ...rows.map((row) => entryOf<Summary>(row, caller, JSON.parse(row.summary))),
      ...builtIns.map((entry) => this.builtInEntry(entry)),
    ].filter(({ editable }) => mine === undefined || editable === mine);
  }

  /** The newest version of every one, in one query. */
  async all(caller: Caller): Promise<(Entry & Summary & { document: Document })[]> {
    const rows = await withBodies(this.newestFirst(caller));
    return [
      ...rows.map((row) => ({
        ...entryOf<Summary>(row, caller, JSON.parse(row.summary)),
        document: this.parse(row.body),
      })),
      ...this.kind.builtIns.map((entry) => ({ ...this.builtInEntry(entry), document: entry.document })),
    ];
  }

  /** @param reference `id` for the newest version, or `id@version`. */
  async get(caller: Caller, reference: string): Promise<Entry & Summary & { document: Document }> {
    const builtIn = findBuiltIn(this.kind.builtIns, reference);
    if (builtIn) return { ...this.builtInEntry(builtIn), document: builtIn.document };
    const { id, version } = parseReference(reference);
    const row = await this.byId(caller, id)
      .innerJoin('document_versions', 'document_id', 'id')
      .where('document_versions.version', '=', version ?? sql.ref<number>('documents.version'))
      .select([...ENTRY_COLUMNS, 'body', 'created_at'])
      .executeTakeFirst();
    if (!row) throw notFound(this.kind.noun, reference);
    const document = this.parse(row.body);
    const asItWas = { ...row, version: version ?? row.version, updated_at: row.created_at };
    return { ...entryOf(asItWas, caller, this.kind.summarise(document)), document };
  }

  /** Newest first. Of a built-in document, only the present version ships. */
  async history(caller: Caller, id: string): Promise<Version<Document>[]> {
    const builtIn = findBuiltIn(this.kind.builtIns, id);
    if (builtIn) return [{ version: builtIn.version, createdAt: null, document: builtIn.document }];
    const rows = await this.byId(caller, id)
      .innerJoin('document_versions', 'document_id', 'id')
      .select(['document_versions.version', 'created_at as createdAt', 'body'])
      .orderBy('document_versions.version', 'desc')
      .execute();
    if (rows.length === 0) throw notFound(this.kind.noun, id);
    return rows.map(({ body, ...version }) => ({ ...version, document: this.parse(body) }));
  }

  protected parse(body: string): Document {
    return this.kind.schema.parse(JSON.parse(body));
  }

  protected byId(caller: Caller, id: string, database = this.database): DocumentQuery {
    return visibleTo(database, caller, this.kind.noun).where('id', '=', id);
  }

  private newestFirst(caller: Caller): DocumentQuery {
    return visibleTo(this.database, caller, this.kind.noun).orderBy('updated_at', 'desc').orderBy('id');
  }

  private builtInEntry({ id, version, document }: BuiltIn<Document>): Entry & Summary {
    // A device's summary takes a prediction.
    const summary = this.summaries.get(id) ?? this.kind.summarise(document);
    this.summaries.set(id, summary);
    return { id, version, ...BUILT_IN, ...summary };
  }
}
