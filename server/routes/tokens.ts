/** A vendor manages its own API tokens, and an administrator every vendor's. */
import { issuedTokenSchema, newTokenSchema, tokenSchema } from '../../shared/api/accounts';
import { InputError } from '../../shared/base/errors';
import { requireOwnName } from '../store/caller';
import type { Database } from '../store/database';
import { createToken, listTokens, revokeToken } from '../store/tokens';
import { idParams, NO_CONTENT, pageOf, pageSchema, type Api } from './api';
import { PROBLEM_RESPONSE } from './problems';

const config = { access: 'tokenHolders' } as const;
const tags = ['tokens'];

export function addTokenRoutes(api: Api, database: Database): void {
  api.get('/tokens', {
    config,
    schema: { summary: 'List API tokens', tags, response: { 200: pageSchema(tokenSchema), ...PROBLEM_RESPONSE } },
    handler: async ({ caller }) => pageOf(await listTokens(database, caller.vendor)),
  });

  api.post('/tokens', {
    config,
    schema: {
      summary: 'Create an API token',
      tags,
      body: newTokenSchema,
      response: { 201: issuedTokenSchema, ...PROBLEM_RESPONSE },
    },
    async handler({ caller, body }, reply) {
      const vendor = body.vendor ?? caller.vendor?.name;
      if (vendor === undefined)
        throw new InputError({ path: 'vendor', message: 'Name the vendor that the token is for.' });
      if (caller.vendor) requireOwnName(caller.vendor, vendor);
      return reply.code(201).send(await createToken(database, caller.name, vendor, body.label));
    },
  });

  api.delete('/tokens/:id', {
    config,
    schema: { summary: 'Revoke an API token', tags, params: idParams, response: NO_CONTENT },
    async handler({ caller, params }, reply) {
      await revokeToken(database, caller, params.id);
      return reply.code(204).send(null);
    },
  });
}
