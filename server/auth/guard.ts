/** The checks that a request passes before its body is read. */
import cookie from '@fastify/cookie';
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance } from 'fastify';
import type { Database } from '../store/database';
import { declareAccess, requireAccess, type Access } from './access';
import { LOCAL, type Caller } from './caller';
import { identify } from './credentials';
import { isWrite, refuseForeignHost, refuseForeignOrigin } from './origin';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    caller: Caller;
  }
}

export interface GuardOptions {
  /** Turns on accounts. */
  auth?: boolean;
  /** The names, besides loopback's, that a server without accounts answers to. */
  allowedHosts?: readonly string[];
}

/** For the pages as well as the API. */
export function guardSite(app: FastifyInstance, { auth, allowedHosts = [] }: GuardOptions): void {
  app.addHook('onRequest', async (request) => {
    if (!auth) refuseForeignHost(request, allowedHosts);
    if (!auth || isWrite(request)) refuseForeignOrigin(request);
  });
}

export async function guardApi(api: FastifyInstance, database: Database, { auth }: GuardOptions): Promise<void> {
  if (auth) {
    await api.register(cookie);
    await api.register(rateLimit, { global: false });
  }
  api.decorateRequest('caller');
  api.addHook('onRoute', declareAccess);
  api.addHook('onRequest', async (request, reply) => {
    // An answer depends on who asks, so no proxy may keep it.
    reply.header('cache-control', 'no-store');
    request.caller = auth ? await identify(database, request) : LOCAL;
    requireAccess(request.routeOptions.config.access ?? 'administrators', request.caller.standing);
  });
}
