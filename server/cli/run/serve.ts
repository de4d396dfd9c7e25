/** `headroom serve`. */
import { setFlagsFromString } from 'node:v8';
import type { FastifyBaseLogger, LogLevel } from 'fastify';
import { InputError, messageOf } from '../../../shared/base/errors';
import { buildApp } from '../../app/app';
import { stopOnSignal } from '../../app/shutdown';
import { isLoopback } from '../../auth/origin';
import { builtFile } from '../../base/built-files';
import { printMessage } from '../../base/terminal';
import { hasAdministrator } from '../../store/accounts';
import { openDatabase } from '../../store/database';
import { writeResult } from './files';

export interface ServeOptions {
  host: string;
  port: number;
  data: string;
  auth?: boolean;
  /** In bytes. */
  quota: number;
  allowHost?: string[];
  trustProxy?: boolean;
  logLevel?: LogLevel;
  workers?: number;
}

/** A server that other machines can reach never runs without accounts. */
export function needsAccounts({ host, auth = false }: Pick<ServeOptions, 'host' | 'auth'>): boolean {
  return auth || !isLoopback(host);
}

export async function runServe(options: ServeOptions): Promise<void> {
  const { host, port, data, quota: quotaBytes, allowHost: allowedHosts, trustProxy, workers } = options;
  const logLevel = options.logLevel ?? (process.stderr.isTTY ? 'warn' : 'info');
  // A log on a full disk, or a closed pipe, must not take the server with it.
  process.stderr.on('error', () => undefined);
  // On a large machine V8 lets garbage grow to four times what is in use, and memory would swing by hundreds of megabytes.
  setFlagsFromString('--heap-growing-percent=30');
  const auth = needsAccounts(options);
  let log: FastifyBaseLogger | undefined;
  const database = await openDatabase(data, process.env.DATABASE_URL, (message) => log?.warn(message));
  const webRoot = builtFile('../web');
  const app = await buildApp({ database, webRoot, auth, quotaBytes, allowedHosts, trustProxy, logLevel, workers });
  log = app.log;
  app.addHook('onClose', () => database.destroy());
  try {
    await app.listen({ host, port });
  } catch (error) {
    await app.close();
    throw new InputError(`Cannot listen there: ${messageOf(error)}. Choose another --port or --host.`);
  }
  stopOnSignal(app);

  if (auth && !(await hasAdministrator(database))) {
    const warning =
      'Accounts are on, and there is no administrator yet. Create one, with the same --data or DATABASE_URL: ' +
      'headroom account create NAME --role administrator';
    if (process.stderr.isTTY) printMessage(`warning: ${warning}`);
    else app.log.warn(warning);
  }
  const [bound] = app.addresses();
  const boundPort = typeof bound === 'object' ? bound.port : port;
  writeResult(`Headroom is running at http://${host.includes(':') ? `[${host}]` : host}:${boundPort}\n`);
}
