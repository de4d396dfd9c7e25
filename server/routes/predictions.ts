import { predict } from '../../shared/model/predict';
import { predictionSchema } from '../../shared/model/prediction';
import { predictionExport } from '../../shared/report/export';
import type { Api } from './api';
import { EXPORT_CONFIG, exportResponses, formatQuerySchema, sendExport } from './exports';
import { givenSubjectSchema, resolveSubject, type Stores } from './given';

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
      const { device: sheet, traffic: profile, scenario } = await resolveSubject(caller, body, stores);
      const prediction = predict(sheet, profile, scenario);
      return sendExport(reply, predictionExport({ sheet, profile, prediction }), query);
    },
  });
}
