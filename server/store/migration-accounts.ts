/** Migration 002: owners for documents, and the tables of accounts. */
import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from 'kysely';

type Constraint = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

const key: Constraint = (column) => column.primaryKey();
const required: Constraint = (column) => column.notNull();
const unique: Constraint = (column) => column.notNull().unique();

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

export async function addAccounts(database: Kysely<unknown>): Promise<void> {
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
