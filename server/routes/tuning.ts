import { givenSubjectSchema } from '../../shared/api/requests';
import { tuningResultSchema } from '../../shared/questions/tuning/schema';
import type { Api } from './api';
import { EXPORT_CONFIG, exportResponses, formatQuerySchema, sendExport } from './exports';
import { resolveSubject, type Stores } from './given';

export function addTuningRoute(api: Api, stores: Stores): void {
  api.post('/tunings', {
    config: EXPORT_CONFIG,
    schema: {
      summary: 'Show how an IPS responds to tuning, and what would make it fit',
      tags: ['predictions'],
      querystring: formatQuerySchema,
      body: givenSubjectSchema,
      response: exportResponses(tuningResultSchema),
    },
    async handler({ caller, body, query }, reply) {
      const subject = await resolveSubject(caller, body, stores);
      return sendExport(reply, query, ['tuning', subject]);
    },
  });
}
