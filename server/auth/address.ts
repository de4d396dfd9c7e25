/** The client's address, in one spelling, however a proxy wrote it. */
import { isIP } from 'node:net';
import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';

/**
 * Some proxies add the client's port, which is new for each connection: `192.0.2.7:4711` or `[2001:db8::7]:4711`.
 * Anything that is still no address counts as the proxy's own, or each spelling of it would get a rate limit to itself.
 */
export function addressOf(request: FastifyRequest): string {
  // A client that has already left has no address.
  const ip = request.ip ?? '';
  const withoutPort = ip.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
  const address = [ip, withoutPort].find((text) => isIP(text) !== 0) ?? request.socket.remoteAddress ?? '';
  return normalizeIP(address.replace(/%.*/, ''), 128);
}

/** An IPv6 client can use any address of its /64, so limits count that as one. */
export function networkOf(request: FastifyRequest): string {
  return normalizeIP(addressOf(request));
}
