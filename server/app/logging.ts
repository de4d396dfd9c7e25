/** The server's log: JSON lines on standard error. Fields are picked one by one, so that no secret comes along. */
import { randomUUID } from 'node:crypto';
import {
  LogController,
  type FastifyReply,
  type FastifyRequest,
  type FastifyServerOptions,
  type LogLevel,
} from 'fastify';
import { codeOf, messageOf } from '../../shared/base/errors';
import { addressOf } from '../auth/address';
import { escapeControls } from '../base/terminal';
import { STATUS } from '../routes/problems';

const REQUEST_ID_HEADER = 'x-request-id';
const BACKLOG_BYTES = 1_000_000;

/** Lines that nobody is reading are dropped, or they would fill the memory. */
function write(line: string): void {
  if (process.stderr.writableLength < BACKLOG_BYTES) process.stderr.write(escapeControls(line));
}

/** Only these fields, because a database's error may also hold a row, or the connection with its password. */
function describeError(error: Error): { type: string; message: string; code: string; stack: string } {
  return { type: error.name, message: messageOf(error), code: codeOf(error), stack: error.stack ?? '' };
}

/** Without the query, a share link's token, or anything else that is long enough to be a token. */
function pathOf(url: string): string {
  return url
    .replace(/[?#].*/, '')
    .replace(/(?<=\/shared\/).+|[\w%-]{43,}/gi, '[hidden]')
    .slice(0, 300);
}

export function logOptions(
  level: LogLevel,
  trustProxy: boolean,
): Pick<FastifyServerOptions, 'logger' | 'logController' | 'genReqId'> {
  return {
    logger: {
      level,
      stream: { write },
      timestamp: () => `,"time":"${new Date().toISOString()}"`,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, req: ({ method, url }) => ({ method, url: pathOf(url) }) },
    },
    logController: new LogController({ disableRequestLogging: true, requestIdLogLabel: 'requestId' }),
    genReqId({ headers: { [REQUEST_ID_HEADER]: given } }) {
      return trustProxy && typeof given === 'string' && /^[\w-]{1,40}$/.test(given) ? given : randomUUID();
    },
  };
}

/** One line for each request, also where the client leaves before its answer. */
export function logRequest(request: FastifyRequest, reply: FastifyReply): void {
  const { method, url, id, log } = request;
  const address = addressOf(request);
  const { raw } = reply.header(REQUEST_ID_HEADER, id);
  const start = performance.now();
  // Sending a file takes nearly all the listeners that Node allows without a warning.
  raw.setMaxListeners(2 * raw.getMaxListeners()).once('close', () => {
    const status = raw.writableEnded ? reply.statusCode : STATUS['client-left'];
    const milliseconds = Math.round(10 * (performance.now() - start)) / 10;
    // A request that is refused early has no caller.
    const caller: string | undefined = request.caller?.name;
    log[status >= 500 ? 'warn' : 'info'](
      { method, path: pathOf(url), status, milliseconds, address, caller },
      'request',
    );
  });
}
