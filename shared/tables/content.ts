/** Opens a file that holds a document. Its content decides how, and never its name. */
import { gridOfText } from './delimited';
import type { Grid } from './grid';
import type { TableFormat } from './table';
import { decodeText, isZip, looksLikeJson, parseJson } from './text';

export type Content = { grids: readonly Grid[] } | { json: unknown };

export function openText(bytes: Uint8Array, { columns, expected }: TableFormat<string>): Content {
  const text = decodeText(bytes, expected);
  return looksLikeJson(text) ? { json: parseJson(text) } : { grids: [gridOfText(text, columns)] };
}

/** Text or a workbook, whose reader is loaded only when there is one. */
export async function openFile(bytes: Uint8Array, format: TableFormat<string>): Promise<Content> {
  if (!isZip(bytes)) return openText(bytes, format);
  const { readWorkbook } = await import('./workbook/workbook');
  return { grids: readWorkbook(bytes) };
}
