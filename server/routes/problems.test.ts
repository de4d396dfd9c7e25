import Fastify from 'fastify';
import { expect, test } from 'vitest';
import { Refusal } from '../base/refusal';
import { handleError } from './problems';

test.for([
  [new Refusal('unavailable', 'Busy.', 5), 503, { 'retry-after': '5' }],
  [new Refusal('too-costly', 'Too much.'), 422, {}],
  [new Refusal('too-slow', 'Too slow.'), 408, { connection: 'close' }],
] as const)('%s is sent with the status %i', async ([refusal, status, headers]) => {
  const app = Fastify().setErrorHandler(handleError);
  const answer = await app.get('/', () => Promise.reject(refusal)).inject('/');
  expect(answer).toMatchObject({ statusCode: status, headers });
  expect(answer.json()).toMatchObject({ status, detail: refusal.message });
});
