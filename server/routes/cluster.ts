import { givenClusterSchema } from '../../shared/api/requests';
import { clusterSchema } from '../../shared/questions/cluster/schema';
import type { Api } from './api';
import { EXPORT_CONFIG, exportResponses, formatQuerySchema, sendExport } from './exports';
import { resolveSubject, type Stores } from './given';

export function addClusterRoute(api: Api, stores: Stores): void {
  api.post('/clusters', {
    config: EXPORT_CONFIG,
    schema: {
      summary: 'Size a cluster of sensors behind a flow-hashing splitter',
      tags: ['predictions'],
      querystring: formatQuerySchema,
      body: givenClusterSchema,
      response: exportResponses(clusterSchema),
    },
    async handler({ caller, body: { device, traffic, scenario, ...settings }, query }, reply) {
      const subject = await resolveSubject(caller, { device, traffic, scenario }, stores);
      return sendExport(reply, query, ['cluster', subject, settings]);
    },
  });
}
