/** Where a device's figures come from. */
import { deviceName, type Sheet } from '../devices/sheet';
import type { CheckedPin } from '../plans/pin';
import type { Block } from './blocks';
import { sheetFacts, sheetTable } from './sheet-figures';
import type { Facts } from './table';

export function versionText(from: CheckedPin | null | undefined): string {
  if (!from) return 'Not from the catalogue';
  const reference = `${from.id}@${from.version}`;
  if (from.isEdited === undefined) return `Copied from ${reference}, which is not at hand to check it against`;
  return from.isEdited ? `Edited since it was copied from ${reference}` : reference;
}

export function deviceFacts(sheet: Sheet, from: CheckedPin | null | undefined): Facts {
  return [['Device', deviceName(sheet)], ['Sheet version', versionText(from)], ...sheetFacts(sheet)];
}

export function sourceBlocks(sheet: Sheet, from: CheckedPin | null | undefined, title?: string): Block[] {
  return [
    { type: 'facts', title, facts: deviceFacts(sheet, from) },
    { type: 'table', table: { ...sheetTable(sheet), ...(title && { title: `${title}: its figures` }) } },
  ];
}
