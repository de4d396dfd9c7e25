import { z } from 'zod';
import { givenComparisonSchema } from '../../shared/api/requests';
import { sheetSchema } from '../../shared/devices/sheet';
import { comparisonSchema } from '../../shared/questions/compare/schema';
import { pageSchema } from './answers';
import type { Api } from './api';
import { EXPORT_CONFIG, exportResponses, formatQuerySchema, sendExport } from './exports';
import { resolve, resolveCandidates, type Stores } from './given';
import { PROBLEM_RESPONSE } from './problems';
import { sendSnapshot } from './snapshots';

export function addCompareRoute(api: Api, { devices, profiles }: Stores): void {
  api.get('/catalogue', {
    config: { access: 'anyone' },
    schema: {
      summary: 'Fetch the newest sheet of every device that is not withdrawn, to rank them elsewhere',
      tags: ['devices'],
      response: {
        200: pageSchema(z.object({ id: z.string(), version: z.int(), document: sheetSchema })),
        304: z.null().describe('It is still as the ETag in If-None-Match says.'),
        ...PROBLEM_RESPONSE,
      },
    },
    handler: async ({ caller }, reply) => sendSnapshot(reply, await devices.current(caller)),
  });

  api.post('/comparisons', {
    config: EXPORT_CONFIG,
    schema: {
      summary: 'Rank devices for a traffic mix, a demand and the features needed',
      tags: ['predictions'],
      querystring: formatQuerySchema,
      body: givenComparisonSchema,
      response: exportResponses(comparisonSchema),
    },
    async handler({ caller, body, query }, reply) {
      const question = { traffic: await resolve(caller, body.traffic, profiles), scenario: body.scenario };
      const candidates = await (body.devices
        ? resolveCandidates(caller, body.devices, devices)
        : devices.current(caller));
      return sendExport(reply, query, ['compare', question, body, candidates]);
    },
  });
}
