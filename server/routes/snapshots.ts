/** Sends a large answer that seldom changes: compressed, and not at all to a client that has it already. */
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { FastifyReply } from 'fastify';
import type { Snapshot } from '../store/current-sheets';

const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

const compressed = new WeakMap<Snapshot, Promise<Buffer>>();

export async function sendSnapshot(reply: FastifyReply, snapshot: Snapshot): Promise<FastifyReply> {
  const { 'if-none-match': held = '', 'accept-encoding': encodings = '' } = reply.request.headers;
  // A browser may keep it, but must ask before each use: the next person to sign in may see other sheets.
  reply.headers({ etag: `W/"${snapshot.tag}"`, 'cache-control': 'private, no-cache', vary: 'accept-encoding' });
  if (held.includes(`"${snapshot.tag}"`)) return reply.code(304).send();
  reply.type('application/json; charset=utf-8');
  if (!ACCEPTS_GZIP.test(encodings)) return reply.send(snapshot.json);
  const bytes = compressed.get(snapshot) ?? promisify(gzip)(snapshot.json);
  compressed.set(snapshot, bytes);
  return reply.header('content-encoding', 'gzip').send(await bytes);
}
