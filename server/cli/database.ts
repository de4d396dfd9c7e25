import { existsSync } from 'node:fs';
import { InputError } from '../../shared/base/errors';
import { openDatabase, type Database } from '../store/database';
import { sqlitePath } from '../store/sqlite';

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
