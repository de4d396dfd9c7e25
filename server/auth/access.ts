/** What a route declares: who may call it, and how often. The store decides which documents they then see and change. */
import type { RateLimitOptions } from '@fastify/rate-limit';
import type { FastifyRequest, FastifySchema, RouteOptions } from 'fastify';
import { Refusal, tooMany } from '../base/refusal';
import { userOf, type CallerRole } from '../store/caller';
import { networkOf } from './address';

export const SESSION_COOKIE = 'headroom_session';

const SIGNED_IN = ['member', 'vendor', 'administrator'] as const;

const ADMITTED = {
  anyone: ['local', 'anonymous', 'token', ...SIGNED_IN],
  /** Anyone, where there are accounts. */
  visitors: ['anonymous', 'token', ...SIGNED_IN],
  /** Those who can save a device, be it private or published. */
  authors: ['local', 'token', ...SIGNED_IN],
  /** Those who can keep private documents. */
  users: ['local', ...SIGNED_IN],
  accounts: SIGNED_IN,
  /** Those who may manage tokens. A token may not, or a leaked one could create its own replacement. */
  tokenHolders: ['vendor', 'administrator'],
  administrators: ['administrator'],
} as const satisfies Record<string, readonly CallerRole[]>;

export type Access = keyof typeof ADMITTED;

function admits(access: Access, role: CallerRole): boolean {
  return ADMITTED[access].some((admitted) => admitted === role);
}

export function requireAccess(access: Access, role: CallerRole): void {
  if (admits(access, role)) return;
  if (role === 'anonymous') {
    throw new Refusal(
      'unauthenticated',
      admits(access, 'token') ? 'Sign in, or send an API token as a Bearer token.' : 'Sign in first.',
    );
  }
  if (role === 'local')
    throw new Refusal('forbidden', 'This server has no accounts. Start it with --auth to have them.');
  if (role === 'token')
    throw new Refusal('forbidden', "An API token only publishes its vendor's sheets. Sign in instead.");
  throw new Refusal('forbidden', `This needs the role of ${ADMITTED[access].join(' or ')}. Ask an administrator.`);
}

export const SECURITY_SCHEMES = {
  token: { type: 'http', scheme: 'bearer', description: "A vendor's API token." },
  session: {
    type: 'apiKey',
    in: 'cookie',
    name: SESSION_COOKIE,
    description: 'From POST /session. A write must also carry the header X-Headroom-CSRF, with any value.',
  },
} as const;

function securityOf(access: Access): FastifySchema['security'] {
  const ways: [CallerRole, Record<string, string[]>][] = [
    ['anonymous', {}],
    ['token', { token: [] }],
    ['administrator', { session: [] }],
  ];
  return ways.filter(([role]) => admits(access, role)).map(([, requirement]) => requirement);
}

/** A route that declares no access stops the server from starting. Any other gets its security in OpenAPI. */
export function declareAccess(route: RouteOptions): void {
  const access = route.config?.access;
  if (access === undefined) throw new Error(`${String(route.method)} ${route.url} must declare config.access.`);
  route.schema = { ...route.schema, security: securityOf(access) };
}

/** Counted for each key and route, on each server. An office may share one address, so the limits are generous. */
function perMinute(max: number, what: string, keyGenerator: (request: FastifyRequest) => string): RateLimitOptions {
  return { max, timeWindow: 60_000, keyGenerator, errorResponseBuilder: (_request, { ttl }) => tooMany(what, ttl) };
}

export const PASSWORD_LIMIT = perMinute(30, 'passwords from this address', networkOf);
/** Each account at an address has its own count, which visitors there cannot use up. */
export const HEAVY_LIMIT = perMinute(
  120,
  'requests of this kind from this address',
  (request) => `${networkOf(request)} ${userOf(request.caller)}`,
);
