import type { Compilable } from 'kysely';
import type { Database } from './database';
import { withoutNul } from './without-nul';

/** Stands for the value until there is one. No id, name or hash can equal it. */
const PLACEHOLDER = '\u0001';

/** For a query that runs often with one value changed: building it takes longer than running it. */
export function compiledOnce<Row>(
  database: Database,
  build: (value: string) => Compilable<Row>,
): (value: string) => Promise<Row[]> {
  const query = build(PLACEHOLDER).compile();
  return async (value) => {
    const parameters = query.parameters.map((parameter) => (parameter === PLACEHOLDER ? withoutNul(value) : parameter));
    return (await database.executeQuery<Row>({ ...query, parameters })).rows;
  };
}
