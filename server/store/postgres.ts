/** PostgreSQL through a pool that outlives its connections. */
import { PostgresDialect, type Dialect } from 'kysely';
import { Pool, TypeOverrides, types } from 'pg';
import { codeOf, InputError, messageOf } from '../../shared/base/errors';

const CONNECT_TIMEOUT_MILLISECONDS = 10_000;
const KEEP_ALIVE_MILLISECONDS = 30_000;
const POOL_SIZE = 10;

/**
 * A write that finds a lock taken is tried again, so one try is short. A server that has stopped in a transaction loses
 * its locks before those tries run out. They are set by a statement, since a pooler refuses them as connection parameters.
 */
const TIME_LIMITS =
  "set lock_timeout = '1s'; set idle_in_transaction_session_timeout = '8s'; set statement_timeout = '30s'";

const URL_FORM =
  'Write it as postgres://USER:PASSWORD@HOST:5432/DATABASE, and percent-encode any / ? # or % in the password.';

/** By the system's error code or PostgreSQL's: https://www.postgresql.org/docs/current/errcodes-appendix.html */
const CAUSES: Record<string, string> = {
  ERR_INVALID_URL: `This is not a valid URL. ${URL_FORM}`,
  ECONNREFUSED: 'The connection was refused. Check the host and the port, and that PostgreSQL is running.',
  ENOTFOUND: 'There is no such host. Check its name.',
  '28P01': 'PostgreSQL refused the user name or the password. Check both.',
  '3D000': 'PostgreSQL has no database of that name. Create it first, with createdb.',
  '42501': 'This user may not create or read the tables. Make it the owner of the database.',
};

export function explainPostgresError(error: unknown): string {
  const message = messageOf(error);
  if (/password must be a/.test(message)) return `PostgreSQL asks for a password. ${URL_FORM}`;
  return (
    CAUSES[codeOf(error)] ?? `Cannot use PostgreSQL (${message}). Check the URL, and that the server can be reached.`
  );
}

/** Any other encoding would refuse some names, long after the server had started. */
async function requireUtf8(pool: Pool): Promise<Pool> {
  const { rows } = await pool.query<{ server_encoding: string }>('show server_encoding');
  if (rows[0]?.server_encoding === 'UTF8') return pool;
  await pool.end();
  throw new InputError('The database is not in UTF-8. Create it with createdb --encoding UTF8 --template template0.');
}

export function postgresDialect(url: string, warn: (message: string) => void): Dialect {
  if (!/^postgres(ql)?:\/\//i.test(url)) throw new InputError(`This is not a PostgreSQL URL. ${URL_FORM}`);
  // Counts arrive as numbers, as they do from SQLite.
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    connectionString: url,
    fallback_application_name: 'headroom',
    max: POOL_SIZE,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MILLISECONDS,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MILLISECONDS,
    types: parsers,
    // oxlint-disable-next-line typescript/no-misused-promises -- The pool waits for it, though its types do not say so.
    onConnect: (client) => client.query(TIME_LIMITS),
  });
  // An error event that nobody hears ends the process. The pool drops the connection, and opens another when asked.
  pool.on('error', (error) => warn(`A connection to PostgreSQL was lost: ${error.message}`));
  // A connection in use reports the same error to its query.
  pool.on('connect', (client) => client.on('error', () => {}));
  return new PostgresDialect({ pool: () => requireUtf8(pool) });
}
