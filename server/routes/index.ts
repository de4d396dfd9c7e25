import { z } from 'zod';
import { Catalogue } from '../store/catalogue';
import type { Database } from '../store/database';
import { DEVICES, PLANS, PROFILES } from '../store/kinds';
import { requireAnswer } from '../store/outages';
import { reindex } from '../store/reindex';
import { Repository } from '../store/repository';
import { addAdministrationRoutes } from './administration';
import type { Api } from './api';
import { addCalibrationRoutes } from './calibrations';
import { addChainRoute } from './chain';
import { addClusterRoute } from './cluster';
import { addCompareRoute } from './compare';
import { addDeviceUpload } from './device-upload';
import { addDeviceRoutes } from './devices';
import { addCollectionRoutes, addDocumentRoutes } from './documents';
import { addEstimateRoutes } from './estimates';
import { addImportRoute } from './imports';
import { addPredictionRoute } from './predictions';
import { PROBLEM_RESPONSE } from './problems';
import { addReportRoute } from './reports';
import { addSensorRoute } from './sensor';
import { addSessionRoutes } from './session';
import { addSharedRoute } from './shared-documents';
import { addTokenRoutes } from './tokens';
import { addTuningRoute } from './tuning';
import { addWhatIfRoute } from './what-if';

const QUESTION_ROUTES = [
  addPredictionRoute,
  addCompareRoute,
  addWhatIfRoute,
  addChainRoute,
  addTuningRoute,
  addClusterRoute,
  addSensorRoute,
  addReportRoute,
];

export async function addRoutes(api: Api, database: Database): Promise<void> {
  await reindex(database, DEVICES);
  await reindex(database, PROFILES);
  await reindex(database, PLANS);
  const devices = new Catalogue(database);
  const profiles = new Repository(database, PROFILES);
  const plans = new Repository(database, PLANS);

  api.get('/health', {
    config: { access: 'anyone' },
    schema: {
      summary: 'Answer once the server is ready',
      tags: ['server'],
      response: { 200: z.object({ status: z.literal('ok') }), ...PROBLEM_RESPONSE },
    },
    async handler() {
      await requireAnswer(database);
      return { status: 'ok' as const };
    },
  });
  api.get('/openapi.json', { config: { access: 'anyone' }, schema: { hide: true }, handler: () => api.swagger() });

  addDeviceRoutes(api, devices);
  addDocumentRoutes(api, devices, 'authors');
  addDocumentRoutes(api, profiles, 'users');
  addDocumentRoutes(api, plans, 'users');
  addCollectionRoutes(api, profiles);
  addCollectionRoutes(api, plans);
  addEstimateRoutes(api);
  for (const add of QUESTION_ROUTES) add(api, { devices, profiles, plans });
  addCalibrationRoutes(api, devices, profiles);
  addSharedRoute(api, database);
  addSessionRoutes(api, database);
  addTokenRoutes(api, database);
  addAdministrationRoutes(api, database);
  // Each in a scope of its own, since they read bodies that no other route should take.
  await api.register(async (scope: Api) => addDeviceUpload(scope, devices));
  await api.register(async (scope: Api) => addImportRoute(scope));
}
