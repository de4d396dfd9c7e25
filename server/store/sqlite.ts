/** SQLite through libsql, set up so that a server and a command can share one file. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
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

/** SQLite waits by blocking the thread. That is only for the moments in which a program creates, recovers or closes the file. */
const WAIT_WHEN_BUSY = 'PRAGMA busy_timeout = 10000';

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

function openFile(path: string): Libsql.Database {
  const connection = new Libsql(path);
  connection.exec(WAIT_WHEN_BUSY);
  // FULL syncs the log at every commit, so an acknowledged write outlasts a crash of the machine too.
  connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
  return connection;
}

function forKysely(connection: Libsql.Database): SqliteDatabase {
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

class LockingDriver extends SqliteDriver {
  constructor(private readonly file: Libsql.Database) {
    super({ database: forKysely(file) });
  }

  /**
   * Takes the write lock at the start, or fails at once, so that the caller can wait for it without blocking the thread.
   * This must not be a prepared statement. libsql leaves one active when it finds the lock taken, and until that is
   * garbage collected, SQLite commits nothing.
   */
  override async beginTransaction(_connection: DatabaseConnection, settings?: TransactionSettings): Promise<void> {
    try {
      this.file.exec(`PRAGMA busy_timeout = 0; BEGIN ${settings?.accessMode === 'read only' ? '' : 'IMMEDIATE'}`);
    } finally {
      this.file.exec(WAIT_WHEN_BUSY);
    }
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
  const file = openFile(sqlitePath(folder));
  return Object.assign(new SqliteDialect({ database: forKysely(file) }), {
    createDriver: () => new LockingDriver(file),
    createAdapter: () => new TransactionalAdapter(),
  });
}

export function explainSqliteError(error: unknown): string {
  return `Cannot keep a database in this folder (${messageOf(error)}). Mend that, or choose another --data.`;
}
