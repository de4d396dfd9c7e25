import { z } from 'zod';
import { givenSubjectSchema } from '../../shared/api/requests';
import { placed } from '../../shared/base/errors';
import { nameSchema, optional } from '../../shared/base/schema';
import { pickEnvelope, readEnvelopes } from '../../shared/questions/sensor/read-envelopes';
import {
  envelopeSchema,
  platformIdSchema,
  sensorCapacitySchema,
  sensorSettingsSchema,
  type Envelope,
} from '../../shared/questions/sensor/schema';
import type { Api } from './api';
import { EXPORT_CONFIG, exportResponses, formatQuerySchema, sendExport } from './exports';
import { resolve, type Stores } from './given';

const tableSchema = z.string().describe('A table of envelopes, as CSV or TSV.');

const bodySchema = givenSubjectSchema
  .omit({ device: true })
  .extend({
    ...sensorSettingsSchema.shape,
    platform: optional(platformIdSchema).describe("One of the paper's six."),
    envelope: optional(z.union([tableSchema, envelopeSchema], 'Give an envelope, or its table as text.')),
    model: optional(nameSchema).describe('Which sensor, where the table has several.'),
  })
  .refine(({ platform, envelope }) => (platform === null) !== (envelope === null), {
    path: ['platform'],
    message: 'Give either a platform or an envelope.',
  });

function envelopesIn(table: string): Envelope[] {
  try {
    return readEnvelopes(table);
  } catch (error) {
    throw placed({ path: 'envelope' }, error);
  }
}

export function addSensorRoute(api: Api, { profiles }: Stores): void {
  api.post('/sensor-capacities', {
    config: EXPORT_CONFIG,
    schema: {
      summary: 'Say how many header and payload rules a sensor sustains on a traffic mix',
      tags: ['predictions'],
      querystring: formatQuerySchema,
      body: bodySchema,
      response: exportResponses(sensorCapacitySchema),
    },
    async handler({ caller, body: { traffic, scenario, platform, envelope, model, ...rules }, query }, reply) {
      const subject = { traffic: await resolve(caller, traffic, profiles), scenario };
      const own = typeof envelope === 'string' ? pickEnvelope(envelopesIn(envelope), model) : envelope;
      const settings = sensorSettingsSchema.parse({ ...rules, platform: platform ?? undefined, envelope: own });
      return sendExport(reply, query, ['sensor', subject, settings]);
    },
  });
}
