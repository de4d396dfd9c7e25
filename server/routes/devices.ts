/** The catalogue's list, a sheet's history, and its withdrawal. */
import { withdrawalSchema } from '../../shared/api/accounts';
import { deviceEntrySchema, deviceQuerySchema, deviceVersionSchema } from '../../shared/api/stored';
import { sheetChanges } from '../../shared/explain/sheet-changes';
import type { Catalogue } from '../store/catalogue';
import { deviceSelection } from '../store/device-search';
import { idParams as params, pageOf, pageSchema } from './answers';
import type { Api } from './api';
import { PROBLEM_RESPONSE } from './problems';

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
