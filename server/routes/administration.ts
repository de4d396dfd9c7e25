/** Accounts, vendors and the audit log, for administrators. */
import {
  accountChangeSchema,
  accountSchema,
  auditEventSchema,
  newAccountSchema,
  vendorSchema,
} from '../../shared/api/accounts';
import { pagingSchema } from '../../shared/api/stored';
import { changeAccount, createAccount, listAccounts, listVendors } from '../store/accounts';
import { listAudit } from '../store/audit';
import type { Database } from '../store/database';
import { idParams, pageOf, pageSchema, type Api } from './api';
import { PROBLEM_RESPONSE } from './problems';

const config = { access: 'administrators' } as const;
const tags = ['administration'];

export function addAdministrationRoutes(api: Api, database: Database): void {
  api.get('/accounts', {
    config,
    schema: { summary: 'List the accounts', tags, response: { 200: pageSchema(accountSchema), ...PROBLEM_RESPONSE } },
    handler: async () => pageOf(await listAccounts(database)),
  });

  api.post('/accounts', {
    config,
    schema: {
      summary: 'Create an account',
      tags,
      body: newAccountSchema,
      response: { 201: accountSchema, ...PROBLEM_RESPONSE },
    },
    handler: async ({ caller, body }, reply) => reply.code(201).send(await createAccount(database, caller.name, body)),
  });

  api.patch('/accounts/:id', {
    config,
    schema: {
      summary: "Change an account's role or vendor, reset its password, or disable it",
      tags,
      params: idParams,
      body: accountChangeSchema,
      response: { 200: accountSchema, ...PROBLEM_RESPONSE },
    },
    handler: ({ caller, params, body }) => changeAccount(database, caller.name, params.id, body),
  });

  api.get('/vendors', {
    config,
    schema: { summary: 'List the vendors', tags, response: { 200: pageSchema(vendorSchema), ...PROBLEM_RESPONSE } },
    handler: async () => pageOf(await listVendors(database)),
  });

  api.get('/audit', {
    config,
    schema: {
      summary: 'Read the audit log, newest first',
      tags,
      querystring: pagingSchema,
      response: { 200: pageSchema(auditEventSchema), ...PROBLEM_RESPONSE },
    },
    handler: ({ query }) => listAudit(database, query),
  });
}
