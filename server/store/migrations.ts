/**
 * Applied in the order of their names. Add to them, and never edit one that has been released.
 * They run in one transaction on either database, and also bring the rows of an old backup up to date.
 */
import { Migrator, type Kysely, type Migration } from 'kysely';
import { InputError, messageOf } from '../../shared/base/errors';
import { addAccounts } from './migration-accounts';
import { addFacets } from './migration-facets';
import type { Tables } from './tables';

const MIGRATIONS: Record<string, Migration> = {
  '001-documents': {
    async up({ schema }): Promise<void> {
      await schema
        .createTable('documents')
        .ifNotExists()
        .addColumn('id', 'text', (column) => column.primaryKey())
        .addColumn('kind', 'text', (column) => column.notNull())
        .addColumn('version', 'integer', (column) => column.notNull())
        .addColumn('summary', 'text', (column) => column.notNull())
        .addColumn('search_text', 'text', (column) => column.notNull())
        .addColumn('updated_at', 'text', (column) => column.notNull())
        .execute();
      await schema
        .createIndex('documents_by_kind')
        .ifNotExists()
        .on('documents')
        .columns(['kind', 'updated_at'])
        .execute();
      await schema
        .createTable('document_versions')
        .ifNotExists()
        .addColumn('document_id', 'text', (column) => column.notNull().references('documents.id').onDelete('cascade'))
        .addColumn('version', 'integer', (column) => column.notNull())
        .addColumn('body', 'text', (column) => column.notNull())
        .addColumn('created_at', 'text', (column) => column.notNull())
        .addPrimaryKeyConstraint('document_versions_key', ['document_id', 'version'])
        .execute();
    },
  },
  '002-accounts': { up: addAccounts },
  '003-facets': { up: addFacets },
};

export function isKnownMigration(name: string): boolean {
  return Object.hasOwn(MIGRATIONS, name);
}

/** @param last The migration to stop after. Without it, all are applied. */
export async function migrate(db: Kysely<Tables>, last?: string): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(MIGRATIONS) } });
  const { error } = await (last === undefined ? migrator.migrateToLatest() : migrator.migrateTo(last));
  if (error === undefined) return;
  if (/previously executed migration .* is missing/.test(messageOf(error))) {
    throw new InputError('This database was written by a newer Headroom. Upgrade to open it.');
  }
  throw new Error(`The database could not be migrated: ${messageOf(error)}`, { cause: error });
}
