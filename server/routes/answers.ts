/** The shapes of answer and parameter that many routes have. */
import { z } from 'zod';
import type { Page } from '../../shared/api/stored';
import { nameSchema } from '../../shared/base/schema';
import { PROBLEM_RESPONSE } from './problems';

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
