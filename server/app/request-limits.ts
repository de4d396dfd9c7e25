/** The limits on a request, beside Fastify's own on the size of its body. */
import type { Socket } from 'node:net';
import type { ConnectionError, FastifyInstance } from 'fastify';
import { formatNumber } from '../../shared/base/format';
import { LIMITS } from '../../shared/base/limits';
import { refuseOutsizedJson } from '../../shared/tables/text';
import { Refusal } from '../base/refusal';
import { PROBLEM_TYPE, problemOf, sendRefusal } from '../routes/problems';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** How long the body may take to arrive, where that is not the usual limit. */
    bodySeconds?: number;
  }
}

export function limitRequests(app: FastifyInstance): void {
  // Only JSON is read, because a browser lets any web page post plain text to any server.
  app.removeAllContentTypeParsers();
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, text, done) => {
    try {
      refuseOutsizedJson(text);
    } catch (error) {
      if (error instanceof Error) return done(error);
    }
    return parseJson(request, text, done);
  });

  app.addHook('onRequest', ({ raw, headers, routeOptions }, reply, done) => {
    if (headers['content-length'] === undefined && headers['transfer-encoding'] === undefined) return done();
    const seconds = routeOptions.config.bodySeconds ?? LIMITS.bodySeconds;
    const timer = setTimeout(() => {
      if (raw.complete) return;
      if (reply.sent) raw.destroy();
      else sendRefusal(reply, new Refusal('too-slow', `The body did not arrive within ${formatNumber(seconds)} s.`));
    }, 1000 * seconds).unref();
    raw.once('close', () => clearTimeout(timer));
    return done();
  });
}

const UNREADABLE: Record<string, [status: number, detail: string]> = {
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'The headers did not arrive in time.'],
  HPE_HEADER_OVERFLOW: [431, 'The URL and the headers are too long.'],
};

/** For what Node refuses before there is a request to reply to. */
export function refuseUnreadable({ code }: ConnectionError, socket: Socket): void {
  const problem = problemOf(...(UNREADABLE[code] ?? [400, 'This is not a valid HTTP request.']));
  const body = JSON.stringify(problem);
  const headers = `Content-Type: ${PROBLEM_TYPE}\r\nContent-Length: ${body.length}\r\nConnection: close`;
  if (socket.writable) socket.write(`HTTP/1.1 ${problem.status} ${problem.title}\r\n${headers}\r\n\r\n${body}`);
  socket.destroy();
}
