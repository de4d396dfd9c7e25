/** Where a device's figures come from. */
import { when } from '../base/notice';
import type { Notice } from '../base/schema';
import type { CheckedPin } from '../catalogue/versions';
import { deviceName, type Sheet } from '../devices/sheet';
import type { Block, Facts } from './blocks';
import { sheetFacts, sheetTable } from './sheet-figures';

export function versionText(from: CheckedPin | null | undefined): string {
  if (!from) return 'Not from the catalogue';
  const reference = `${from.id}@${from.version}`;
  if (from.isEdited === undefined) return `Copied from ${reference}, which is not at hand to check it against`;
  const cited = from.replacedBy ? `${reference}, which version ${from.replacedBy} has replaced` : reference;
  return from.isEdited ? `Edited since it was copied from ${cited}` : cited;
}

export function replacedWarnings(from: CheckedPin | null | undefined): Notice[] {
  return when(
    from?.replacedBy,
    'replaced-sheet',
    `This rests on version ${from?.version} of the device's sheet, which version ${from?.replacedBy} has replaced. The answer may differ on that one.`,
  );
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
