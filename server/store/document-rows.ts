/** Between a document and its rows: what is written for each version, who may read it, and how it is listed. */
import {
  sql,
  type Expression,
  type ExpressionBuilder,
  type Selectable,
  type SelectQueryBuilder,
  type SqlBool,
} from 'kysely';
import type { Entry } from '../../shared/api/stored';
import { ownersOf, type Caller } from '../auth/caller';
import { digest } from '../auth/secrets';
import { record, type Deed } from './audit';
import type { Database } from './database';
import { NO_FACETS } from './facets';
import { newId } from './ids';
import type { Kind, Named } from './kinds';
import { searchTextOf } from './names';
import type { Facets, Tables } from './tables';
import { batchesOf } from './transactions';

/** Raise it when `indexOf` would give other results. The server then refreshes the other editions' rows as it starts. */
export const INDEX_EDITION = 2;

export type DocumentRow = Selectable<Tables['documents']>;
export type Index = Facets & Pick<DocumentRow, 'summary' | 'search_text' | 'identity' | 'index_edition'>;

/** The columns that an entry is made from. */
export const ENTRY_COLUMNS = [
  'id',
  'version',
  'summary',
  'updated_at',
  'owner',
  'published',
  'withdrawn_reason',
  'share_hash',
] as const;
export type EntryRow = Omit<DocumentRow, 'kind' | Exclude<keyof Index, 'summary'>>;

/** Those that a new version changes. */
const REVISED_COLUMNS = [
  'version',
  'updated_at',
  'summary',
  'search_text',
  'identity',
  'index_edition',
  ...Object.keys(NO_FACETS),
];

/** One version of a document, ready to be stored. */
export interface Revision {
  row: DocumentRow;
  body: string;
}

/** Names one version's content. After a restore, a version's number may be given out again, but not at the same time. */
export function stampOf({ id, version, updated_at }: Pick<DocumentRow, 'id' | 'version' | 'updated_at'>): string {
  return `${id}@${version} ${updated_at}`;
}

export function identityOf<Document>(kind: Kind<Document>, document: Document): string | null {
  const names = kind.identifiedBy?.(document);
  return names ? digest(names.map((name) => searchTextOf(name ?? '')).join('\n')) : null;
}

export async function isTaken(transaction: Database, owner: string, identity: string | null): Promise<boolean> {
  if (identity === null) return false;
  const twins = transaction.selectFrom('documents').where('owner', '=', owner).where('identity', '=', identity);
  return (await twins.select('id').executeTakeFirst()) !== undefined;
}

export function indexOf<Document>(kind: Kind<Document>, document: Document): Index {
  const summary = kind.summarise(document);
  return {
    ...(kind.facetsOf?.(summary) ?? NO_FACETS),
    summary: JSON.stringify(summary),
    search_text: searchTextOf(kind.searchedIn(document)),
    identity: identityOf(kind, document),
    index_edition: INDEX_EDITION,
  };
}

export function firstRevision<Document>(
  kind: Kind<Document>,
  document: Document,
  { owner, published }: { owner: string; published: boolean },
  createdAt = new Date().toISOString(),
): Revision {
  const row = {
    ...indexOf(kind, document),
    id: newId(),
    kind: kind.noun,
    version: 1,
    updated_at: createdAt,
    owner,
    published: Number(published),
    withdrawn_reason: null,
    share_hash: null,
  };
  return { row, body: JSON.stringify(document) };
}

/** The same content, as the next version of a stored document. */
export function following(previous: DocumentRow, { row, body }: Revision): Revision {
  const { id, version, withdrawn_reason, share_hash } = previous;
  return { row: { ...row, id, version: version + 1, withdrawn_reason, share_hash }, body };
}

export function deedOn({ id, summary }: DocumentRow, action: Deed['action'], detail: string | null = null): Deed {
  const { name }: Named = JSON.parse(summary);
  return { action, subject: name, subjectId: id, detail };
}

export async function saveRevisions(transaction: Database, caller: Caller, all: readonly Revision[]): Promise<void> {
  for await (const revisions of batchesOf(all)) {
    const rows = revisions.map(({ row }) => row);
    await transaction
      .insertInto('documents')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .column('id')
          .doUpdateSet(Object.fromEntries(REVISED_COLUMNS.map((column) => [column, sql.ref(`excluded.${column}`)]))),
      )
      .execute();
    await transaction
      .insertInto('document_versions')
      .values(
        revisions.map(({ row, body }) => ({
          document_id: row.id,
          version: row.version,
          body,
          created_at: row.updated_at,
        })),
      )
      .execute();
    const deeds = rows
      .filter(({ published }) => published)
      .map((row) => deedOn(row, row.version === 1 ? 'publish' : 'new-version', `Version ${row.version}`));
    await record(transaction, caller.name, ...deeds);
  }
}

export type DocumentQuery = SelectQueryBuilder<Tables, 'documents', object>;

export function isOwn(row: ExpressionBuilder<Tables, 'documents'>, caller: Caller): Expression<SqlBool> {
  return row.or(ownersOf(caller).map((owner) => row('owner', '=', owner)));
}

/** Every read starts here: the caller's own documents, and the published ones. */
export function visibleTo(database: Database, caller: Caller, noun: string): DocumentQuery {
  return database
    .selectFrom('documents')
    .where('kind', '=', noun)
    .where((row) => {
      const isPublished = row('published', '=', 1);
      const isPublic =
        caller.standing === 'administrator' ? isPublished : isPublished.and('withdrawn_reason', 'is', null);
      return row.or([isPublic, isOwn(row, caller)]);
    });
}

/** Adds the body of each document's newest version. */
export function withBodies(query: DocumentQuery): Promise<(DocumentRow & { body: string })[]> {
  return query
    .innerJoin('document_versions', (join) =>
      join.onRef('document_id', '=', 'id').onRef('document_versions.version', '=', 'documents.version'),
    )
    .selectAll('documents')
    .select('body')
    .execute();
}

export function entryOf<Summary extends Named>(row: EntryRow, caller: Caller, summary: Summary): Entry & Summary {
  const editable = ownersOf(caller).includes(row.owner);
  return {
    id: row.id,
    version: row.version,
    builtIn: false,
    updatedAt: row.updated_at,
    editable,
    published: row.published === 1,
    withdrawn: row.withdrawn_reason,
    shared: editable && row.share_hash !== null,
    ...summary,
  };
}
