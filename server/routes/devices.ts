/** The catalogue's list, all its sheets at once, a sheet's history, and its withdrawal. */
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { withdrawalSchema } from '../../shared/api/accounts';
import {
  deviceEntrySchema,
  deviceQuerySchema,
  deviceVersionSchema,
  modelPageSchema,
  modelQuerySchema,
} from '../../shared/api/stored';
import { sheetSchema } from '../../shared/devices/sheet';
import { sheetChanges } from '../../shared/explain/sheet-changes';
import type { Catalogue, Snapshot } from '../store/catalogue';
import { deviceSelection } from '../store/device-search';
import { idParams as params, pageOf, pageSchema, type Api } from './api';
import { PROBLEM_RESPONSE } from './problems';

const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

const compressed = new WeakMap<Snapshot, Promise<Buffer>>();

/** The catalogue is large and seldom changes. So it is compressed once, and not sent to a client that has it already. */
async function sendSnapshot(reply: FastifyReply, snapshot: Snapshot): Promise<FastifyReply> {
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

const tags = ['devices'];

export function addDeviceRoutes(api: Api, devices: Catalogue): void {
  api.get('/devices', {
    config: { access: 'anyone' },
    schema: {
      summary: 'Search the catalogue; by default the saved devices, newest first, then the built-in ones',
      tags,
      querystring: deviceQuerySchema,
      response: { 200: pageSchema(deviceEntrySchema), ...PROBLEM_RESPONSE },
    },
    handler: ({ caller, query }) => devices.list(caller, query, deviceSelection(query)),
  });

  api.get('/devices/:id/versions', {
    config: { access: 'anyone' },
    schema: {
      summary: "List a sheet's versions, newest first, with what changed in each",
      tags,
      params,
      response: { 200: pageSchema(deviceVersionSchema), ...PROBLEM_RESPONSE },
    },
    async handler({ caller, params: { id } }) {
      const versions = await devices.history(caller, id);
      return pageOf(
        versions.map(({ document, ...version }, index) => {
          const before = versions[index + 1];
          return { ...version, changes: before ? sheetChanges(before.document, document) : [] };
        }),
      );
    },
  });

  const response = { 200: deviceEntrySchema, ...PROBLEM_RESPONSE };

  api.put('/devices/:id/withdrawal', {
    config: { access: 'administrators' },
    schema: {
      summary: "Take a vendor's sheet out of the public catalogue",
      tags,
      params,
      body: withdrawalSchema,
      response,
    },
    handler: ({ caller, params: { id }, body }) => devices.withdraw(caller, id, body.reason),
  });

  api.delete('/devices/:id/withdrawal', {
    config: { access: 'administrators' },
    schema: { summary: 'Reinstate a withdrawn sheet', tags, params, response },
    handler: ({ caller, params: { id } }) => devices.withdraw(caller, id, null),
  });
}

export function addCatalogueRoute(api: Api, devices: Catalogue): void {
  api.get('/models', {
    config: { access: 'anyone' },
    schema: {
      summary: 'Browse the catalogue by device, each with its configurations',
      tags,
      querystring: modelQuerySchema,
      response: { 200: modelPageSchema, ...PROBLEM_RESPONSE },
    },
    handler: ({ caller, query }) => devices.models(caller, query),
  });

  api.get('/catalogue', {
    config: { access: 'anyone' },
    schema: {
      summary: 'Fetch the newest sheet of every device that is not withdrawn, to rank them elsewhere',
      tags,
      response: {
        200: pageSchema(
          deviceEntrySchema
            .pick({ id: true, version: true, builtIn: true, published: true })
            .extend({ document: sheetSchema }),
        ),
        304: z.null().describe('It is still as the ETag in If-None-Match says.'),
        ...PROBLEM_RESPONSE,
      },
    },
    handler: async ({ caller }, reply) => sendSnapshot(reply, await devices.current(caller)),
  });
}
