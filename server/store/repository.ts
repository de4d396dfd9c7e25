/** Keeps the documents of one kind, with every version of each. The built-in ones are listed first, and never change. */
import { randomUUID } from 'node:crypto';
import { sql, type Insertable, type Selectable } from 'kysely';
import { findBuiltIn, parseReference, type BuiltIn } from '../../shared/built-in';
import { printable, quote } from '../../shared/errors';
import type { Entry, Page, Stored } from '../../shared/stored';
import { HttpError } from '../http-error';
import type { Database } from './database';
import type { Kind } from './kinds';
import type { Tables } from './tables';

export interface ListQuery {
  q: string;
  builtIn?: boolean;
  limit: number;
  offset: number;
}

const UNSHARED = { published: false, withdrawn: null, shared: false };

function foldCase(text: string): string {
  // Through upper case, so that ß meets ss. A sigma's lower case depends on its place in the word.
  return text.normalize('NFC').toUpperCase().toLowerCase().replaceAll('ς', 'σ');
}

export class Repository<Document> {
  constructor(
    private readonly database: Database,
    readonly kind: Kind<Document>,
  ) {}

  async list({ q, builtIn, limit, offset }: ListQuery): Promise<Page<Entry>> {
    // No name holds a control character, so a search for one must find nothing.
    const needle = foldCase(printable(q));
    const builtIns =
      builtIn === false ? [] : this.kind.builtIns.filter(({ document }) => this.searchText(document).includes(needle));
    const items = builtIns.slice(offset, offset + limit).map((entry) => this.builtInEntry(entry));
    if (builtIn === true) return { items, total: builtIns.length };

    const pattern = `%${needle.replace(/[!%_]/g, '!$&')}%`;
    const matching = this.database
      .selectFrom('documents')
      .where('kind', '=', this.kind.noun)
      .where(sql<boolean>`search_text like ${pattern} escape '!'`);
    const { count } = await matching.select(({ fn }) => fn.countAll().as('count')).executeTakeFirstOrThrow();
    const rows = await matching
      .selectAll()
      .orderBy('updated_at', 'desc')
      .orderBy('id')
      .limit(limit - items.length)
      .offset(Math.max(0, offset - builtIns.length))
      .execute();
    return { items: [...items, ...rows.map((row) => this.savedEntry(row))], total: builtIns.length + Number(count) };
  }

  /** @param reference `id` for the newest version, or `id@version`. */
  async get(reference: string): Promise<Stored<Document>> {
    const builtIn = findBuiltIn(this.kind.builtIns, reference);
    if (builtIn) return { ...this.builtInEntry(builtIn), document: builtIn.document };
    return this.read(this.database, reference);
  }

  create(document: Document): Promise<Entry> {
    return this.database.transaction().execute((transaction) => this.insert(transaction, document));
  }

  /** Stores all of them or none. */
  createAll(documents: readonly Document[]): Promise<Entry[]> {
    return this.database.transaction().execute(async (transaction) => {
      const entries: Entry[] = [];
      for (const document of documents) entries.push(await this.insert(transaction, document));
      return entries;
    });
  }

  /** Adds a version. */
  update(id: string, change: (current: Document) => Document): Promise<Entry> {
    this.refuseBuiltIn(id);
    return this.database.transaction().execute(async (transaction) => {
      const byId = transaction.updateTable('documents').where('id', '=', id).where('kind', '=', this.kind.noun);
      // Writing first takes the lock, so that two changes cannot both start from one version.
      const { numUpdatedRows } = await byId.set('kind', this.kind.noun).executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) throw this.notFound(id);
      const current = await this.read(transaction, id);
      const document = change(current.document);
      const row = this.rowOf(id, current.version + 1, document);
      await byId.set(row).execute();
      await transaction.insertInto('document_versions').values(this.versionOf(row, document)).execute();
      return this.savedEntry(row);
    });
  }

  async delete(id: string): Promise<void> {
    this.refuseBuiltIn(id);
    const { numDeletedRows } = await this.database
      .deleteFrom('documents')
      .where('id', '=', id)
      .where('kind', '=', this.kind.noun)
      .executeTakeFirstOrThrow();
    if (numDeletedRows === 0n) throw this.notFound(id);
  }

  private async insert(transaction: Database, document: Document): Promise<Entry> {
    const row = this.rowOf(randomUUID(), 1, document);
    await transaction.insertInto('documents').values(row).execute();
    await transaction.insertInto('document_versions').values(this.versionOf(row, document)).execute();
    return this.savedEntry(row);
  }

  private async read(database: Database, reference: string): Promise<Stored<Document>> {
    const { id, version } = parseReference(reference);
    const row = await database
      .selectFrom('documents')
      .innerJoin('document_versions', 'document_id', 'id')
      .select(['body', 'document_versions.version', 'created_at'])
      .where('id', '=', id)
      .where('kind', '=', this.kind.noun)
      .where('document_versions.version', '=', version ?? sql.ref<number>('documents.version'))
      .executeTakeFirst();
    if (!row) throw this.notFound(reference);
    const document = this.kind.schema.parse(JSON.parse(row.body));
    const summary = this.kind.summarise(document);
    return {
      ...summary,
      id,
      version: row.version,
      ...UNSHARED,
      editable: true,
      builtIn: false,
      updatedAt: row.created_at,
      document,
    };
  }

  private searchText(document: Document): string {
    return foldCase(this.kind.searchedIn(document).join('\n'));
  }

  private rowOf(id: string, version: number, document: Document): Selectable<Tables['documents']> {
    return {
      id,
      kind: this.kind.noun,
      version,
      summary: JSON.stringify(this.kind.summarise(document)),
      search_text: this.searchText(document),
      updated_at: new Date().toISOString(),
      owner: '',
      published: 0,
      withdrawn_reason: null,
      identity: null,
      share_hash: null,
      index_edition: 0,
    };
  }

  private versionOf(row: Selectable<Tables['documents']>, document: Document): Insertable<Tables['document_versions']> {
    return { document_id: row.id, version: row.version, body: JSON.stringify(document), created_at: row.updated_at };
  }

  private savedEntry({ id, version, summary, updated_at: updatedAt }: Selectable<Tables['documents']>): Entry {
    return this.kind.entrySchema.parse({
      ...JSON.parse(summary),
      id,
      version,
      ...UNSHARED,
      editable: true,
      builtIn: false,
      updatedAt,
    });
  }

  private builtInEntry({ id, version, document }: BuiltIn<Document>): Entry {
    return {
      ...this.kind.summarise(document),
      id,
      version,
      ...UNSHARED,
      editable: false,
      builtIn: true,
      updatedAt: null,
    };
  }

  private refuseBuiltIn(id: string): void {
    if (!findBuiltIn(this.kind.builtIns, id)) return;
    throw new HttpError(403, `This ${this.kind.noun} is built in. Duplicate it, and change the copy.`);
  }

  private notFound(reference: string): HttpError {
    return new HttpError(404, `There is no ${this.kind.noun} ${quote(reference)}. It may have been deleted.`);
  }
}
