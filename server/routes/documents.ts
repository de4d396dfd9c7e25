/** The routes that devices, profiles and plans have in common. */
import { z } from 'zod';
import { shareSchema } from '../../shared/api/accounts';
import { listQuerySchema, type Entry } from '../../shared/api/stored';
import { nameSchema } from '../../shared/base/schema';
import type { Access } from '../auth/access';
import { HttpError } from '../http-error';
import type { Repository } from '../store/repository';
import { idParams as params, NO_CONTENT, pageSchema } from './answers';
import type { Api } from './api';
import { PROBLEM_RESPONSE } from './problems';
import { conditionHeaders as headers, tagged, targetOf } from './versions';

const referenceParams = z.object({ id: nameSchema.describe('An id, or id@version.') });

/** @param writers Who may change one that is theirs. */
export function addDocumentRoutes<Document extends object>(
  api: Api,
  repository: Repository<Document>,
  writers: Access,
): void {
  const { noun, schema, entrySchema, nameField } = repository.kind;
  const path = `/${noun}s/:id`;
  const describe = (summary: string): { summary: string; tags: string[] } => ({ summary, tags: [`${noun}s`] });
  const answers = { 200: entrySchema, ...PROBLEM_RESPONSE };

  api.get(path, {
    config: { access: 'anyone' },
    schema: {
      ...describe(`Fetch a ${noun}`),
      params: referenceParams,
      response: { 200: entrySchema.extend({ document: schema }), ...PROBLEM_RESPONSE },
    },
    handler: async (request, reply) => tagged(reply, await repository.get(request.caller, request.params.id)),
  });

  api.put(path, {
    config: { access: writers },
    schema: {
      ...describe(`Save a new version of a ${noun}; needs If-Match`),
      params,
      headers,
      body: schema,
      response: answers,
    },
    async handler(request, reply) {
      const target = targetOf(request);
      const entry = await repository.update(request.caller, target, () => {
        if (target.version === undefined) {
          throw new HttpError(428, `Send the version of the ${noun} that you changed, like If-Match: "3".`);
        }
        // Fastify's types cannot follow a schema whose type is a parameter, so the body gets its type from a second parse.
        return schema.parse(request.body);
      });
      return tagged(reply, entry);
    },
  });

  api.patch(path, {
    config: { access: writers },
    schema: {
      ...describe(`Rename a ${noun}, by setting its ${nameField}`),
      params,
      headers,
      body: z.strictObject({ name: nameSchema }),
      response: answers,
    },
    async handler(request, reply) {
      const rename = (current: Document): Document => ({ ...current, [nameField]: request.body.name });
      return tagged(reply, await repository.update(request.caller, targetOf(request), rename));
    },
  });

  api.delete(path, {
    config: { access: writers },
    schema: { ...describe(`Delete a ${noun} with all its versions`), params, headers, response: NO_CONTENT },
    async handler(request, reply) {
      await repository.delete(request.caller, targetOf(request));
      return reply.code(204).send(null);
    },
  });

  api.post(`${path}/copies`, {
    config: { access: 'users' },
    schema: {
      ...describe(`Make a private copy of a ${noun}`),
      params: referenceParams,
      response: { 201: entrySchema, ...PROBLEM_RESPONSE },
    },
    handler: async (request, reply) =>
      tagged(reply.code(201), await repository.copy(request.caller, request.params.id)),
  });

  api.post(`${path}/share`, {
    config: { access: 'users' },
    schema: {
      ...describe(`Make a link that lets anyone read a ${noun}, in place of any earlier one`),
      params,
      response: { 201: shareSchema, ...PROBLEM_RESPONSE },
    },
    handler: async (request, reply) =>
      reply.code(201).send({ token: await repository.share(request.caller, request.params.id) }),
  });

  api.delete(`${path}/share`, {
    config: { access: 'users' },
    schema: { ...describe(`Revoke the link to a ${noun}`), params, response: NO_CONTENT },
    async handler(request, reply) {
      await repository.unshare(request.caller, request.params.id);
      return reply.code(204).send(null);
    },
  });
}

/** For the kinds that are listed plainly, and created one at a time. */
export function addCollectionRoutes<Document>(api: Api, repository: Repository<Document>): void {
  const { noun, schema, entrySchema } = repository.kind;
  const [path, tags] = [`/${noun}s`, [`${noun}s`]];

  api.get(path, {
    config: { access: 'anyone' },
    schema: {
      summary: `List ${noun}s: the saved ones, newest first, then any built-in ones`,
      tags,
      querystring: listQuerySchema,
      response: { 200: pageSchema(entrySchema), ...PROBLEM_RESPONSE },
    },
    handler: ({ caller, query }) => repository.list(caller, query),
  });

  api.post(path, {
    config: { access: 'users' },
    schema: { summary: `Save a new ${noun}`, tags, body: schema, response: { 201: entrySchema, ...PROBLEM_RESPONSE } },
    handler: async ({ caller, body }, reply): Promise<Entry> =>
      tagged(reply.code(201), await repository.create(caller, schema.parse(body))),
  });
}
