import { quote } from '../errors';
import { parseDocument } from '../schema';
import { decodeText, looksLikeJson, parseJson } from '../tables/text';
import { configurationsOf } from './configurations';
import { sheetsSchema, type Sheet } from './sheet';
import { readSheetTable } from './sheet-table';

/**
 * Reads a cost sheet table, or JSON that holds one sheet or a list of them.
 * @param fileName Stands as the source of a table that names none.
 */
export function readSheets(bytes: Uint8Array, fileName?: string): Sheet[] {
  const text = decodeText(bytes, 'a cost sheet in CSV or JSON');
  if (looksLikeJson(text)) return [parseDocument(sheetsSchema, parseJson(text))].flat().flatMap(configurationsOf);
  const source = fileName === undefined ? null : `The file ${quote(fileName)}.`;
  return readSheetTable(text).flatMap((sheet) => configurationsOf({ ...sheet, source: sheet.source ?? source }));
}

/** The same, from any file that people bring. */
export function readSheetFile(bytes: Uint8Array, fileName?: string): Promise<Sheet[]> {
  return Promise.resolve(readSheets(bytes, fileName));
}
