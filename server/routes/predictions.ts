import { z } from 'zod';
import { deviceName, type Sheet } from '../../shared/devices/sheet';
import { predict } from '../../shared/model/predict';
import { predictionSchema } from '../../shared/model/prediction';
import { scenarioSchema } from '../../shared/model/scenario';
import { reportCsv } from '../../shared/report/csv';
import { buildReport, EXPORT_FORMATS, fileNameFor } from '../../shared/report/report';
import type { Profile } from '../../shared/traffic/profile';
import { HEAVY_LIMIT } from '../auth/rate-limits';
import type { Repository } from '../store/repository';
import type { Api } from './api';
import { givenDeviceSchema, givenTrafficSchema, resolve } from './given';
import { PROBLEM_RESPONSE } from './problems';

const bodySchema = z.strictObject({
  device: givenDeviceSchema,
  traffic: givenTrafficSchema,
  scenario: scenarioSchema.optional(),
});

const querySchema = z.object({ format: z.enum(EXPORT_FORMATS).default('json') });

function asksForPdf(query: unknown): boolean {
  return querySchema.safeParse(query).data?.format === 'pdf';
}

const content = {
  'application/json': { schema: predictionSchema },
  'text/csv': { schema: z.string() },
  'application/pdf': { schema: z.unknown().meta({ type: 'string', format: 'binary' }) },
};

export function addPredictionRoute(api: Api, devices: Repository<Sheet>, profiles: Repository<Profile>): void {
  api.post('/predictions', {
    config: { access: 'anyone', rateLimit: { ...HEAVY_LIMIT, allowList: ({ query }) => !asksForPdf(query) } },
    schema: {
      summary: 'Predict what a device carries of a traffic mix',
      tags: ['predictions'],
      querystring: querySchema,
      body: bodySchema,
      response: { 200: { description: 'The prediction, in the format asked for.', content }, ...PROBLEM_RESPONSE },
    },
    async handler({ caller, body, query: { format } }, reply) {
      const sheet = await resolve(caller, body.device, devices);
      const profile = await resolve(caller, body.traffic, profiles);
      const outcome = { sheet, profile, prediction: predict(sheet, profile, body.scenario) };
      if (format === 'json') return reply.type('application/json').send(outcome.prediction);

      const [type, file] =
        format === 'csv'
          ? ['text/csv; charset=utf-8', reportCsv(outcome)]
          : ['application/pdf', await (await import('../pdf/render')).renderPdf(buildReport(outcome))];
      const disposition = `attachment; filename="${fileNameFor(deviceName(sheet), format)}"`;
      return reply.type(type).header('content-disposition', disposition).send(file);
    },
  });
}
