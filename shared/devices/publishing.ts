/** What a sheet may say in public. The Publish page checks it beforehand, and the server again when it stores. */
import { InputError, quote } from '../base/errors';
import { nameKey } from '../base/names';
import type { ColumnFigure } from './column-figures';
import { deviceName, type Sheet } from './sheet';
import { placeholdersIn } from './templates';

export interface PublishingFault extends Omit<ColumnFigure, 'value'> {
  message: string;
}

/** @param publisher The name of the vendor that would publish it. */
export function publishingFaults(sheet: Sheet, publisher: string): PublishingFault[] {
  const placeholders = placeholdersIn(sheet);
  if (nameKey(sheet.vendor) === nameKey(publisher)) return placeholders;
  const message = `You can act only for the vendor ${quote(publisher)}, not for ${quote(sheet.vendor)}.`;
  return [{ column: 'vendor', message }, ...placeholders];
}

export function refusePlaceholders(sheet: Sheet): void {
  const problems = placeholdersIn(sheet).map(({ column, message }) => ({
    column,
    message: `${deviceName(sheet)}: ${message}`,
  }));
  if (problems.length > 0) throw new InputError(problems);
}

/** A vendor's own spreadsheet may have columns that are nobody else's business, and their warnings quote the headings. */
export function withoutUnreadHeadings(sheet: Sheet): Sheet {
  return { ...sheet, warnings: sheet.warnings.filter(({ code }) => code !== 'unknown-column') };
}
