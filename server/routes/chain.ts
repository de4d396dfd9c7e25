import { givenDeviceSchema, givenSubjectSchema } from '../../shared/api/requests';
import { chainSchema, chainSettingsSchema } from '../../shared/questions/chain/schema';
import type { Api } from './api';
import { EXPORT_CONFIG, exportResponses, formatQuerySchema, sendExport } from './exports';
import { resolveDevice, resolveSubject, type Stores } from './given';

const bodySchema = givenSubjectSchema.extend({
  ...chainSettingsSchema.omit({ otherDeviceFrom: true }).shape,
  otherDevice: givenDeviceSchema,
});

export function addChainRoute(api: Api, stores: Stores): void {
  api.post('/chains', {
    config: EXPORT_CONFIG,
    schema: {
      summary: 'Predict what two devices in series carry, and name the bottleneck',
      tags: ['predictions'],
      querystring: formatQuerySchema,
      body: bodySchema,
      response: exportResponses(chainSchema),
    },
    async handler({ caller, body, query }, reply) {
      const subject = await resolveSubject(caller, body, stores);
      const other = await resolveDevice(caller, body.otherDevice, stores.devices);
      return sendExport(reply, query, [
        'chain',
        subject,
        { ...body, otherDevice: other.device, otherDeviceFrom: other.deviceFrom },
      ]);
    },
  });
}
