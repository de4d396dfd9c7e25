/** Signing in and out, and changing one's own password. */
import type { FastifyReply, FastifyRequest } from 'fastify';
import { loginSchema, passwordChangeSchema, sessionSchema } from '../../shared/api/accounts';
import { InputError } from '../../shared/base/errors';
import { PASSWORD_LIMIT, SESSION_COOKIE } from '../auth/access';
import { addressOf } from '../auth/address';
import { COOKIE_OPTIONS } from '../auth/guard';
import { Refusal } from '../base/refusal';
import { changeAccount, getAccount } from '../store/accounts';
import type { Database } from '../store/database';
import { checkLogin, endSession, startSession } from '../store/sessions';
import { NO_CONTENT, type Api } from './api';
import { PROBLEM_RESPONSE } from './problems';

const tags = ['session'];
const response = { 200: sessionSchema, ...PROBLEM_RESPONSE };

export function addSessionRoutes(api: Api, database: Database): void {
  async function endCurrentSession({ cookies }: FastifyRequest): Promise<void> {
    const secret = cookies[SESSION_COOKIE];
    if (secret !== undefined) await endSession(database, secret);
  }

  async function signIn(request: FastifyRequest, reply: FastifyReply, accountId: string): Promise<void> {
    await endCurrentSession(request);
    reply.setCookie(SESSION_COOKIE, await startSession(database, accountId, addressOf(request)), COOKIE_OPTIONS);
  }

  api.get('/session', {
    config: { access: 'anyone' },
    schema: { summary: 'Say whether there are accounts, and who is signed in', tags, response },
    handler: async ({ caller }) => ({ accounts: caller.role !== 'local', account: caller.account }),
  });

  api.post('/session', {
    config: { access: 'visitors', rateLimit: PASSWORD_LIMIT },
    schema: { summary: 'Sign in', tags, body: loginSchema, response },
    async handler(request, reply) {
      const id = await checkLogin(database, request.body, addressOf(request));
      if (id === null)
        throw new Refusal(
          'unauthenticated',
          'The name or the password is wrong. An administrator can reset a password.',
        );
      await signIn(request, reply, id);
      return { accounts: true, account: await getAccount(database, id) };
    },
  });

  api.delete('/session', {
    config: { access: 'visitors' },
    schema: { summary: 'Sign out', tags, response: NO_CONTENT },
    async handler(request, reply) {
      await endCurrentSession(request);
      return reply.clearCookie(SESSION_COOKIE, COOKIE_OPTIONS).code(204).send(null);
    },
  });

  api.put('/session/password', {
    config: { access: 'accounts', rateLimit: PASSWORD_LIMIT },
    schema: {
      summary: 'Change your password, and end your other sessions',
      tags,
      body: passwordChangeSchema,
      response: NO_CONTENT,
    },
    async handler(request, reply) {
      const { caller, body } = request;
      const id = await checkLogin(database, { name: caller.name, password: body.current }, addressOf(request));
      if (id === null) throw new InputError({ path: 'current', message: 'This is not your present password.' });
      await changeAccount(database, caller.name, id, { password: body.password });
      await signIn(request, reply, id);
      return reply.code(204).send(null);
    },
  });
}
