/** For each address and route, on each server. An office may share one address, so they are generous. */
import type { RateLimitOptions } from '@fastify/rate-limit';
import { tooMany } from '../http-error';

function perMinute(max: number, what: string): RateLimitOptions {
  return { max, timeWindow: 60_000, errorResponseBuilder: (_request, { ttl }) => tooMany(what, ttl) };
}

export const PASSWORD_LIMIT = perMinute(30, 'passwords from this address');
export const HEAVY_LIMIT = perMinute(120, 'requests of this kind from this address');
