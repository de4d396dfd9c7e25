/** Which documents a list shows, and in what order: each rule in SQL for the saved ones, and again for the built-in. */
import { sql } from 'kysely';
import type { DocumentQuery, Index } from './document-rows';

/** What a selection sees of a document. */
export type Listed = Index & { updated_at: string | null; withdrawn_reason: string | null };
type Column = keyof Listed;

export type Condition = [column: Column, test: 'is' | 'contains', value: string] | [Column, 'known', boolean];

/** Unknown values come last, in either direction. */
export type Ordering = [column: Column, direction: 'asc' | 'desc'];

export interface Selection {
  conditions: Condition[];
  /** Ties go newest first, and then to the built-in ones. */
  order: Ordering[];
}

export const NEWEST_FIRST: Selection = { conditions: [], order: [] };

export function filtered(documents: DocumentQuery, conditions: readonly Condition[]): DocumentQuery {
  return conditions.reduce((query, [column, test, value]) => {
    if (test === 'known') return query.where(column, value ? 'is not' : 'is', null);
    if (test === 'is') return query.where(column, '=', value);
    const pattern = `%${value.replace(/[!%_]/g, '!$&')}%`;
    return query.where(sql<boolean>`${sql.ref(column)} like ${pattern} escape '!'`);
  }, documents);
}

export function meets(listed: Listed, [column, test, value]: Condition): boolean {
  const held = listed[column];
  if (test === 'known') return (held !== null) === value;
  return typeof held === 'string' && (test === 'is' ? held === value : held.includes(value));
}

export function ordered(documents: DocumentQuery, order: readonly Ordering[]): DocumentQuery {
  return order
    .reduce((query, [column, direction]) => query.orderBy(column, (by) => by[direction]().nullsLast()), documents)
    .orderBy('updated_at', 'desc')
    .orderBy('id');
}

export function comparing(order: readonly Ordering[]): (first: Listed, second: Listed) => number {
  return (first, second) => {
    for (const [column, direction] of order) {
      const [a, b] = [first[column], second[column]];
      if (a === b) continue;
      if (a === null || b === null) return a === null ? 1 : -1;
      return a < b === (direction === 'asc') ? -1 : 1;
    }
    return 0;
  };
}
