/** Opens SQLite or PostgreSQL behind one interface. */
import { existsSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import {
  Kysely,
  OperationNodeTransformer,
  PrimitiveValueListNode,
  type Dialect,
  type KyselyPlugin,
  type ValueNode,
} from 'kysely';
import { inFile, InputError } from '../../shared/base/errors';
import { printMessage } from '../base/terminal';
import { migrate } from './migrations';
import { isLocked } from './outages';
import { explainSqliteError, sqliteDialect, sqlitePath } from './sqlite';
import type { Tables } from './tables';

const LOCKED = 'Another program has locked the database. Try again once it has finished.';

function withoutNul(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}

class NulReplacer extends OperationNodeTransformer {
  protected override transformValue(node: ValueNode): ValueNode {
    return { ...node, value: withoutNul(node.value) };
  }

  protected override transformPrimitiveValueList({ values }: PrimitiveValueListNode): PrimitiveValueListNode {
    return PrimitiveValueListNode.create(values.map(withoutNul));
  }
}

/** PostgreSQL fails any query that binds a NUL. With it replaced, an id such as `%00` is simply not found. */
const WITHOUT_NUL: KyselyPlugin = {
  transformQuery: ({ node }) => new NulReplacer().transformNode(node),
  transformResult: ({ result }) => Promise.resolve(result),
};

export type Database = Kysely<Tables>;

export function connect(dialect: Dialect): Database {
  return new Kysely<Tables>({ dialect, plugins: [WITHOUT_NUL] });
}

/** What to call the database in a message. The URL itself may hold a password. */
export function databaseName(folder: string, url = process.env.DATABASE_URL): string {
  return url ? 'DATABASE_URL' : folder;
}

/**
 * Opens the PostgreSQL at `url` if there is one, and otherwise SQLite in the folder, which is created if it is new.
 * Brings the tables up to date. It fails only with an `InputError` that names the database and the remedy.
 * @param warn Called for a fault that passes by itself, such as a lost connection.
 */
export async function openDatabase(
  folder: string,
  url = process.env.DATABASE_URL,
  warn = (message: string): void => printMessage(`warning: ${message}`),
): Promise<Database> {
  // PostgreSQL's driver is slow to load, so it is loaded only when needed.
  const postgres = url ? { url, ...(await import('./postgres')) } : undefined;
  let database: Database | undefined;
  try {
    database = connect(postgres ? postgres.postgresDialect(postgres.url, warn) : sqliteDialect(folder));
    await migrate(database);
    return database;
  } catch (error) {
    await database?.destroy();
    const explain = postgres?.explainPostgresError ?? explainSqliteError;
    const explained = error instanceof InputError ? error : new InputError(isLocked(error) ? LOCKED : explain(error));
    throw inFile(databaseName(folder, url), explained);
  }
}

/** Whether opening it would create it, which a mistyped --data must not do unnoticed. */
export function isNewDatabase(data: string): boolean {
  return !process.env.DATABASE_URL && !existsSync(sqlitePath(data));
}

export function refuseNewDatabase(data: string): void {
  if (!isNewDatabase(data)) return;
  throw new InputError({ file: data, message: 'There is no database here. Give --data the folder that serve uses.' });
}

export async function withDatabase<Result>(
  data: string,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await openDatabase(data);
  try {
    return await work(database);
  } finally {
    await database.destroy();
  }
}

/** Keeps a statement well within both databases' limits on parameters. */
const BATCH_ROWS = 500;

/** Other requests get their turn between two batches. SQLite's driver would never give them one. */
export async function* batchesOf<Row>(rows: readonly Row[]): AsyncGenerator<Row[]> {
  for (let start = 0; start < rows.length; start += BATCH_ROWS) {
    if (start > 0) await setImmediate();
    yield rows.slice(start, start + BATCH_ROWS);
  }
}
