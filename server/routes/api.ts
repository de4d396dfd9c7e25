/** The type of the API, and the parameters and responses that many routes have. */
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Page } from '../../shared/api/stored';
import { nameSchema } from '../../shared/base/schema';
import { PROBLEM_RESPONSE } from './problems';

/** Fastify, with routes typed by their Zod schemas. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const idParams = z.object({ id: nameSchema });

export const NO_CONTENT = { 204: z.null().describe('Done.'), ...PROBLEM_RESPONSE };

export function pageSchema<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; total: z.ZodInt }> {
  return z.object({ items: z.array(item), total: z.int() });
}

/** A short list, as one page. */
export function pageOf<Item>(items: Item[]): Page<Item> {
  return { items, total: items.length };
}
