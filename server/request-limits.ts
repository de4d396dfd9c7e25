/** The limits on a request's body that Fastify's own, on its size, leaves open. */
import type { FastifyInstance } from 'fastify';
import { formatNumber } from '../shared/format';
import { LIMITS } from '../shared/limits';
import { refuseOutsizedJson } from '../shared/tables/json-limits';
import { HANG_UP } from './http-error';
import { sendProblem } from './routes/problems';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** How long the body may take to arrive, where that is not the usual limit. */
    bodySeconds?: number;
  }
}

export function limitRequests(app: FastifyInstance): void {
  // Any web page may post plain text to any address without asking first.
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
      else sendProblem(reply.headers(HANG_UP), 408, `The body did not arrive within ${formatNumber(seconds)} s.`);
    }, 1000 * seconds).unref();
    raw.once('close', () => clearTimeout(timer));
    return done();
  });
}
