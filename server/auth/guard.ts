/** The checks that a request passes before its body is read: where it comes from, who is asking, and whether they may. */
import cookie, { type CookieSerializeOptions } from '@fastify/cookie';
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { CSRF_HEADER } from '../../shared/api/accounts';
import { Refusal } from '../base/refusal';
import { ANONYMOUS, LOCAL, type Caller } from '../store/caller';
import type { Database } from '../store/database';
import { callerOfSession, SESSION_SECONDS } from '../store/sessions';
import { callerOfToken } from '../store/tokens';
import { declareAccess, requireAccess, SESSION_COOKIE, type Access } from './access';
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
  /** The most that each account, and each vendor, may store. */
  quotaBytes?: number;
}

/** A browser would drop a Secure cookie that came over plain HTTP, so it is Secure only over HTTPS. */
export const COOKIE_OPTIONS: CookieSerializeOptions = {
  path: '/',
  httpOnly: true,
  sameSite: 'strict',
  secure: 'auto',
  maxAge: SESSION_SECONDS,
};

async function tokenCaller(database: Database, token: string): Promise<Caller> {
  const caller = await callerOfToken(database, token);
  if (!caller)
    throw new Refusal('unauthenticated', 'This API token is unknown, or has been revoked. Create a new one.');
  return caller;
}

async function cookieCaller(database: Database, request: FastifyRequest): Promise<Caller> {
  const secret = request.cookies[SESSION_COOKIE];
  const caller = secret === undefined ? undefined : await callerOfSession(database, secret);
  if (caller && isWrite(request) && request.headers[CSRF_HEADER] === undefined) {
    throw new Refusal('forbidden', `With the session cookie, send the header ${CSRF_HEADER}: 1 as well.`);
  }
  return caller ?? ANONYMOUS;
}

function identify(database: Database, request: FastifyRequest): Promise<Caller> {
  // Any other scheme is meant for a proxy in front.
  const token = /^Bearer\b(.*)$/i.exec(request.headers.authorization ?? '')?.[1];
  return token === undefined ? cookieCaller(database, request) : tokenCaller(database, token.trim());
}

/** For the pages as well as the API. */
export function guardSite(app: FastifyInstance, { auth, allowedHosts = [] }: GuardOptions): void {
  app.addHook('onRequest', async (request) => {
    if (!auth) refuseForeignHost(request, allowedHosts);
    if (!auth || isWrite(request)) refuseForeignOrigin(request);
  });
}

export async function guardApi(
  api: FastifyInstance,
  database: Database,
  { auth, quotaBytes }: GuardOptions,
): Promise<void> {
  if (auth) {
    await api.register(cookie);
    await api.register(rateLimit, { global: false });
  }
  api.decorateRequest('caller');
  api.addHook('onRoute', declareAccess);
  api.addHook('onRequest', async (request, reply) => {
    // An answer depends on who asks, so no proxy may keep it.
    reply.header('cache-control', 'no-store');
    request.caller = auth ? { ...(await identify(database, request)), quotaBytes } : LOCAL;
    requireAccess(request.routeOptions.config.access ?? 'administrators', request.caller.role);
  });
}
