/**
 * Every change to the tables so far. Add to them, and never edit one that has been released.
 * They run in one transaction on either database, and also bring the rows of an old backup up to date. One that
 * rewrites many rows starts with `liftTimeLimits`.
 */
import { Migrator, type ColumnDefinitionBuilder, type CreateTableBuilder, type Kysely, type Migration } from 'kysely';
import { InputError, messageOf } from '../../shared/base/errors';
import type { Tables } from './tables';
import { retryWhileLocked } from './transactions';

type Constraint = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

const key: Constraint = (column) => column.primaryKey();
const required: Constraint = (column) => column.notNull();
const unique: Constraint = (column) => column.notNull().unique();

async function addDocuments({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('documents')
    .ifNotExists()
    .addColumn('id', 'text', key)
    .addColumn('kind', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('summary', 'text', required)
    .addColumn('search_text', 'text', required)
    .addColumn('updated_at', 'text', required)
    .execute();
  await schema.createIndex('documents_by_kind').ifNotExists().on('documents').columns(['kind', 'updated_at']).execute();
  await schema
    .createTable('document_versions')
    .ifNotExists()
    .addColumn('document_id', 'text', (column) => column.notNull().references('documents.id').onDelete('cascade'))
    .addColumn('version', 'integer', required)
    .addColumn('body', 'text', required)
    .addColumn('created_at', 'text', required)
    .addPrimaryKeyConstraint('document_versions_key', ['document_id', 'version'])
    .execute();
}

const DOCUMENT_COLUMNS: [name: string, type: 'text' | 'integer', constraint?: Constraint][] = [
  ['owner', 'text', (column) => column.notNull().defaultTo('')],
  ['published', 'integer', (column) => column.notNull().defaultTo(0)],
  ['withdrawn_reason', 'text'],
  ['identity', 'text'],
  ['share_hash', 'text'],
  ['index_edition', 'integer', (column) => column.notNull().defaultTo(0)],
];

async function extendDocuments({ schema }: Kysely<unknown>): Promise<void> {
  for (const [name, type, constraint] of DOCUMENT_COLUMNS) {
    await schema.alterTable('documents').addColumn(name, type, constraint).execute();
  }
  const uniqueIndexes = { documents_by_identity: ['owner', 'identity'], documents_by_share: ['share_hash'] };
  for (const [name, columns] of Object.entries(uniqueIndexes)) {
    await schema.createIndex(name).unique().on('documents').columns(columns).execute();
  }
}

/** Owners for documents, and the tables of accounts. */
async function addAccounts(database: Kysely<unknown>): Promise<void> {
  await extendDocuments(database);
  const table = (name: string): CreateTableBuilder<string> => database.schema.createTable(name);
  await table('vendors')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('name_key', 'text', unique)
    .execute();
  await table('accounts')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('name_key', 'text', unique)
    .addColumn('role', 'text', required)
    .addColumn('vendor_id', 'text', (column) => column.references('vendors.id'))
    .addColumn('password_hash', 'text', required)
    .addColumn('disabled', 'integer', required)
    .addColumn('last_address', 'text')
    .addColumn('created_at', 'text', required)
    .execute();
  await table('sessions')
    .addColumn('token_hash', 'text', key)
    .addColumn('account_id', 'text', (column) => column.notNull().references('accounts.id'))
    .addColumn('expires_at', 'text', required)
    .execute();
  await table('api_tokens')
    .addColumn('id', 'text', key)
    .addColumn('token_hash', 'text', unique)
    .addColumn('vendor_id', 'text', (column) => column.notNull().references('vendors.id'))
    .addColumn('label', 'text')
    .addColumn('created_by', 'text', required)
    .addColumn('created_at', 'text', required)
    .execute();
  await table('login_attempts')
    .addColumn('name_hash', 'text', key)
    .addColumn('attempts', 'integer', required)
    .addColumn('expires_at', 'text', required)
    .execute();
  await table('audit_events')
    .addColumn('id', 'text', key)
    .addColumn('created_at', 'text', required)
    .addColumn('actor', 'text', required)
    .addColumn('action', 'text', required)
    .addColumn('subject', 'text', required)
    .addColumn('subject_id', 'text', required)
    .addColumn('detail', 'text')
    .execute();
  await table('locks').addColumn('name', 'text', key).execute();
}

const FACET_COLUMNS = {
  vendor_key: 'text',
  model_key: 'text',
  evidence: 'text',
  features: 'text',
  name_order: 'text',
  reference_bits_per_second: 'double precision',
  price_currency: 'text',
  price_amount: 'double precision',
} as const;

/** The columns that the database filters and sorts devices by. `reindex` fills them. */
async function addFacets({ schema }: Kysely<unknown>): Promise<void> {
  for (const [name, type] of Object.entries(FACET_COLUMNS)) {
    await schema.alterTable('documents').addColumn(name, type).execute();
  }
}

/** Applied in the order of their names. */
const MIGRATIONS: Record<string, Migration> = {
  '001-documents': { up: addDocuments },
  '002-accounts': { up: addAccounts },
  '003-facets': { up: addFacets },
};

export function isKnownMigration(name: string): boolean {
  return Object.hasOwn(MIGRATIONS, name);
}

/** @param last The migration to stop after. Without it, all are applied. */
export async function migrate(db: Kysely<Tables>, last?: string): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(MIGRATIONS) } });
  await retryWhileLocked(async () => {
    const { error } = await (last === undefined ? migrator.migrateToLatest() : migrator.migrateTo(last));
    if (error === undefined) return;
    if (!/previously executed migration .* is missing/.test(messageOf(error))) throw error;
    throw new InputError('This database was written by a newer Headroom. Upgrade to open it.');
  });
}
