/** What differs between two versions of a sheet, in words. */
import { z } from 'zod';
import type { Sheet } from './sheet';

export const changeSchema = z.object({ label: z.string(), from: z.string(), to: z.string() });
export type Change = z.infer<typeof changeSchema>;

export function sheetChanges(before: Sheet, after: Sheet): Change[] {
  return before.source === after.source ? [] : [{ label: 'Source', from: before.source ?? '', to: after.source ?? '' }];
}
