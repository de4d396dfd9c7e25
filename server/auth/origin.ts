/** Keeps other websites from driving the server through a visitor's browser. */
import type { FastifyRequest } from 'fastify';
import { quote } from '../../shared/base/errors';
import { Refusal } from '../base/refusal';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

export function isWrite({ method }: FastifyRequest): boolean {
  return method !== 'GET' && method !== 'HEAD';
}

function withoutPort(host: string): string {
  return host.replace(/:\d+$/, '').toLowerCase();
}

/** A site that points its own name at this machine (DNS rebinding) still has to send that name. */
export function refuseForeignHost({ headers }: FastifyRequest, allowedHosts: readonly string[]): void {
  // Not request.host: that site's script could set X-Forwarded-Host.
  const name = withoutPort(headers.host ?? '');
  if (isLoopback(name) || allowedHosts.some((allowed) => withoutPort(allowed) === name)) return;
  throw new Refusal(
    'forbidden',
    `Without accounts, this server does not answer to the name ${quote(name)}. ` +
      'Open it as localhost, or start it with --auth or --allow-host.',
  );
}

/** A browser names the page that sent the request in Origin. A script sends no Origin, and passes. */
export function refuseForeignOrigin({ headers: { origin }, protocol, host }: FastifyRequest): void {
  if (origin === undefined) return;
  const own = `${protocol}://${host}`;
  if (URL.canParse(own) && origin === new URL(own).origin) return;
  throw new Refusal(
    'forbidden',
    `A page at ${quote(origin)} may not use the server at ${quote(own)}. ` +
      'Behind a proxy, start it with --trust-proxy, and pass on Host and X-Forwarded-Proto.',
  );
}
