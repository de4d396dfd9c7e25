import { Kysely, type Dialect } from 'kysely';
import { inFile, InputError } from '../../shared/base/errors';
import { migrate } from './migrations';
import { explainPostgresError, postgresDialect } from './postgres';
import { explainSqliteError, sqliteDialect } from './sqlite';
import type { Tables } from './tables';
import { WITHOUT_NUL } from './without-nul';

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
 * @param warn Hears of a fault that needs no remedy.
 */
export async function openDatabase(
  folder: string,
  url = process.env.DATABASE_URL,
  warn = (message: string): void => console.error(`warning: ${message}`),
): Promise<Database> {
  let database: Database | undefined;
  try {
    database = connect(url ? postgresDialect(url, warn) : sqliteDialect(folder));
    await migrate(database);
    return database;
  } catch (error) {
    await database?.destroy();
    const cause = error instanceof Error && error.cause ? error.cause : error;
    const explain = url ? explainPostgresError : explainSqliteError;
    throw inFile(databaseName(folder, url), cause instanceof InputError ? cause : new InputError(explain(cause)));
  }
}
