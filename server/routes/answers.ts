/** The shapes of answer and parameter that many routes have. */
import { z } from 'zod';
import { nameSchema } from '../../shared/schema';
import type { Page, Paging } from '../../shared/stored';
import { PROBLEM_RESPONSE } from './problems';

export const idParams = z.object({ id: nameSchema });

export const NO_CONTENT = { 204: z.null().describe('Done.'), ...PROBLEM_RESPONSE };

export function pageSchema<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; total: z.ZodInt }> {
  return z.object({ items: z.array(item), total: z.int() });
}

/** Without paging, the whole list is one page. */
export function pageOf<Item>(all: Item[], { limit, offset }: Paging = { limit: all.length, offset: 0 }): Page<Item> {
  return { items: all.slice(offset, offset + limit), total: all.length };
}
