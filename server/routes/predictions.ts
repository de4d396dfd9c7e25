import { setImmediate } from 'node:timers/promises';
import { givenSubjectSchema } from '../../shared/api/requests';
import { predictChecked } from '../../shared/explain/predict';
import { predictionSchema } from '../../shared/model/prediction';
import { finiteJson } from '../finite-json';
import type { Api } from './api';
import { EXPORT_CONFIG, exportResponses, formatQuerySchema, sendExport } from './exports';
import { resolveSubject, type Stores } from './given';

export function addPredictionRoute(api: Api, stores: Stores): void {
  api.post('/predictions', {
    config: EXPORT_CONFIG,
    schema: {
      summary: 'Predict what a device carries of a traffic mix',
      tags: ['predictions'],
      querystring: formatQuerySchema,
      body: givenSubjectSchema,
      response: exportResponses(predictionSchema),
    },
    async handler({ caller, body, query }, reply) {
      // Under load, reading all waiting requests and then answering them in a row takes about a sixth less CPU time.
      await setImmediate();
      const subject = await resolveSubject(caller, body, stores);
      if (query.format !== 'json') return sendExport(reply, query, ['prediction', subject]);
      // One prediction takes less time than handing it to a worker would.
      const prediction = predictChecked(subject.device, subject.traffic, subject.scenario);
      return reply.type('application/json').send(finiteJson(prediction));
    },
  });
}
