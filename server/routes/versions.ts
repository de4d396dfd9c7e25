/** A document's ETag is its version, and a change names the version that it starts from in If-Match. */
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import type { Target } from '../store/repository';

// A proxy that compresses an answer marks its ETag as weak.
const ENTITY_TAG = /^(W\/)?"\d{1,9}"$|^\d{1,9}$/;

export const conditionHeaders = z.looseObject({
  'if-match': z
    .string()
    .regex(ENTITY_TAG, 'Give the version that you started from, like "3".')
    .optional()
    .describe('The version that the change starts from, like "3". If it is not the newest, the answer is 409.'),
});

export function targetOf(request: { params: { id: string }; headers: z.infer<typeof conditionHeaders> }): Target {
  const tag = request.headers['if-match'];
  return { id: request.params.id, version: tag === undefined ? undefined : Number(tag.replace(/\D/g, '')) };
}

export function tagged<Answer extends { version: number }>(reply: FastifyReply, answer: Answer): Answer {
  reply.header('etag', `"${answer.version}"`);
  return answer;
}
