/** Finds the caller from a request's API token or session cookie. */
import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyRequest } from 'fastify';
import { CSRF_HEADER } from '../../shared/api/accounts';
import { HttpError, unauthorised } from '../http-error';
import type { Database } from '../store/database';
import { callerOfSession, SESSION_SECONDS } from '../store/sessions';
import { callerOfToken } from '../store/tokens';
import { ANONYMOUS, type Caller } from './caller';
import { isWrite } from './origin';

export const SESSION_COOKIE = 'headroom_session';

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
  if (!caller) throw unauthorised('This API token is unknown, or has been revoked. Create a new one.');
  return caller;
}

async function cookieCaller(database: Database, request: FastifyRequest): Promise<Caller> {
  const secret = request.cookies[SESSION_COOKIE];
  const caller = secret === undefined ? undefined : await callerOfSession(database, secret);
  if (caller && isWrite(request) && request.headers[CSRF_HEADER] === undefined) {
    throw new HttpError(403, `With the session cookie, send the header ${CSRF_HEADER}: 1 as well.`);
  }
  return caller ?? ANONYMOUS;
}

export function identify(database: Database, request: FastifyRequest): Promise<Caller> {
  // Any other scheme is meant for a proxy in front.
  const token = /^Bearer\b(.*)$/i.exec(request.headers.authorization ?? '')?.[1];
  return token === undefined ? cookieCaller(database, request) : tokenCaller(database, token.trim());
}
