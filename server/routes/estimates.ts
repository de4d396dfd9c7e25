import { countersProfile, countersSchema, siteProfile, siteSchema } from '../../shared/traffic/estimates';
import { profileSchema } from '../../shared/traffic/profile';
import type { Api } from './api';
import { PROBLEM_RESPONSE } from './problems';

export function addEstimateRoutes(api: Api): void {
  const common = { tags: ['profiles'], response: { 200: profileSchema, ...PROBLEM_RESPONSE } };
  api.post('/estimates/site', {
    config: { access: 'anyone' },
    schema: { ...common, summary: "Make a traffic profile from a site's users and link", body: siteSchema },
    handler: ({ body }) => siteProfile(body),
  });
  api.post('/estimates/counters', {
    config: { access: 'anyone' },
    schema: { ...common, summary: "Make a traffic profile from a device's counters", body: countersSchema },
    handler: ({ body }) => countersProfile(body),
  });
}
