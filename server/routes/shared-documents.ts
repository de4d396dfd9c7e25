import { z } from 'zod';
import { sharedDocumentSchema } from '../../shared/api/stored';
import type { Database } from '../store/database';
import { findShared } from '../store/shared-documents';
import type { Api } from './api';
import { PROBLEM_RESPONSE } from './problems';

export function addSharedRoute(api: Api, database: Database): void {
  api.get('/shared/:token', {
    config: { access: 'anyone' },
    schema: {
      summary: 'Read the device, profile or plan that a link was made for',
      tags: ['sharing'],
      params: z.object({ token: z.string() }),
      response: { 200: sharedDocumentSchema, ...PROBLEM_RESPONSE },
    },
    handler: ({ params }) => findShared(database, params.token),
  });
}
