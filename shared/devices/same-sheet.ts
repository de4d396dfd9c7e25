import { sheetSchema, type Sheet } from './sheet';

/** Parsing puts the fields of both in one order. */
export function isSameSheet(a: Sheet, b: Sheet): boolean {
  return a.model === b.model && JSON.stringify(sheetSchema.parse(a)) === JSON.stringify(sheetSchema.parse(b));
}
