/** SQLite through libsql, set up so that a server and a command can share one file. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  CompiledQuery,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type Dialect,
  type SqliteDatabase,
  type SqliteStatement,
  type TransactionSettings,
} from 'kysely';
import Libsql from 'libsql';
import { messageOf } from '../../shared/base/errors';

const BUSY_TIMEOUT_MILLISECONDS = 10_000;

/** libsql aborts the whole process when it is given a boolean. */
function bindable(parameters: readonly unknown[]): unknown[] {
  return parameters.map((value) => (typeof value === 'boolean' ? Number(value) : value));
}

function prepare(connection: Libsql.Database, sql: string): SqliteStatement {
  const statement = connection.prepare(sql);
  return {
    reader: statement.columns().length > 0,
    all: (parameters) => statement.all(bindable(parameters)),
    run: (parameters) => statement.run(bindable(parameters)),
    iterate: (parameters) => statement.iterate(bindable(parameters)),
  };
}

function openFile(path: string): SqliteDatabase {
  const connection = new Libsql(path);
  connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MILLISECONDS}`);
  // FULL syncs the log at every commit, so an acknowledged write outlasts a crash of the machine too.
  connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
  return {
    // SQLite ends a transaction itself when the disk is full. A rollback would then fail, and hide the cause.
    get inTransaction() {
      return connection.inTransaction;
    },
    close() {
      // libsql stays open while statements live, so SQLite would not fold its log into the file by itself.
      try {
        connection.exec('PRAGMA wal_checkpoint(PASSIVE)');
      } catch {
        // On a full disk, the writes stay safe in the log.
      }
      connection.close();
    },
    prepare: (sql) => prepare(connection, sql),
  };
}

/** Takes the write lock at the start, where SQLite waits for it. Asked for later, a lock that is taken fails at once. */
class LockingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection, settings?: TransactionSettings): Promise<void> {
    await connection.executeQuery(
      CompiledQuery.raw(settings?.accessMode === 'read only' ? 'begin' : 'begin immediate'),
    );
  }
}

/** Migrations run in a transaction, so that two processes cannot both apply one. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

export function sqlitePath(folder: string): string {
  return join(folder, 'headroom.sqlite');
}

/** A new folder is closed to other users, as it will hold password hashes and private plans. */
export function sqliteDialect(folder: string): Dialect {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const config = { database: openFile(sqlitePath(folder)) };
  return Object.assign(new SqliteDialect(config), {
    createDriver: () => new LockingDriver(config),
    createAdapter: () => new TransactionalAdapter(),
  });
}

export function explainSqliteError(error: unknown): string {
  return `Cannot keep a database in this folder (${messageOf(error)}). Mend that, or choose another --data.`;
}
