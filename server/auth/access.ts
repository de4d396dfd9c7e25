/** Every route declares who may call it. Which documents they may then see and change is the store's business. */
import type { FastifySchema, RouteOptions } from 'fastify';
import { HttpError, unauthorised } from '../http-error';
import type { Standing } from './caller';
import { SESSION_COOKIE } from './credentials';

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
  /** Not a token itself, or one that leaked could outlive its revocation. */
  tokenHolders: ['vendor', 'administrator'],
  administrators: ['administrator'],
} as const satisfies Record<string, readonly Standing[]>;

export type Access = keyof typeof ADMITTED;

function admits(access: Access, standing: Standing): boolean {
  return ADMITTED[access].some((admitted) => admitted === standing);
}

export function requireAccess(access: Access, standing: Standing): void {
  if (admits(access, standing)) return;
  if (standing === 'anonymous') {
    throw unauthorised(admits(access, 'token') ? 'Sign in, or send an API token as a Bearer token.' : 'Sign in first.');
  }
  if (standing === 'local') throw new HttpError(403, 'This server has no accounts. Start it with --auth to have them.');
  if (standing === 'token')
    throw new HttpError(403, "An API token only publishes its vendor's sheets. Sign in instead.");
  throw new HttpError(403, `This needs the role of ${ADMITTED[access].join(' or ')}. Ask an administrator.`);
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
  const ways: [Standing, Record<string, string[]>][] = [
    ['anonymous', {}],
    ['token', { token: [] }],
    ['administrator', { session: [] }],
  ];
  return ways.filter(([standing]) => admits(access, standing)).map(([, requirement]) => requirement);
}

/** Stops the server from starting with a route that nobody has thought about, and tells OpenAPI about the rest. */
export function declareAccess(route: RouteOptions): void {
  const access = route.config?.access;
  if (access === undefined) throw new Error(`${String(route.method)} ${route.url} must declare config.access.`);
  route.schema = { ...route.schema, security: securityOf(access) };
}
