/** Migration 003: the columns that the database filters and sorts devices by. `reindex` fills them. */
import type { Kysely } from 'kysely';

const COLUMNS = {
  vendor_key: 'text',
  model_key: 'text',
  evidence: 'text',
  features: 'text',
  name_order: 'text',
  reference_bits_per_second: 'double precision',
  price_currency: 'text',
  price_amount: 'double precision',
} as const;

export async function addFacets({ schema }: Kysely<unknown>): Promise<void> {
  for (const [name, type] of Object.entries(COLUMNS)) {
    await schema.alterTable('documents').addColumn(name, type).execute();
  }
}
