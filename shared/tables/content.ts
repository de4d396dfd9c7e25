/**
 * Opens a file as JSON or as grids of cells. Its content decides how, never its name. Text may be CSV with any common
 * separator, cells pasted from a spreadsheet, or a Markdown table.
 */
import Papa from 'papaparse';
import { maxBy } from '../base/collections';
import { InputError } from '../base/errors';
import { LIMITS } from '../base/limits';
import { findHeader, type Columns } from './columns';
import { HEADER_SEARCH_ROWS, MAX_GRID_ROWS, textCell, tooManyColumns, tooManyRows, type Cell, type Grid } from './grid';
import type { TableFormat } from './table';
import { decodeText, isZip, looksLikeJson, parseJson } from './text';

const DELIMITERS = [',', ';', '\t', '|'];
/** Excel's way of naming the separator. */
const SEPARATOR_LINE = /^"?sep=([^"\n])/i;

function cellOf(field: string, delimiter: string): Cell {
  // A space after the separator keeps the parser from seeing a cell's quotes.
  const text = field.trim().replace(/^"([^"]*)"$/, '$1');
  return textCell(delimiter === '|' ? text.replace(/^(\*\*|`)(.+)\1$/, '$2') : text);
}

/** The separator under which some row names the most columns. */
function delimiterOf(text: string, columns: Columns<string>): string {
  const start = text.slice(0, 100_000);
  const stated = SEPARATOR_LINE.exec(start)?.slice(1) ?? [];
  return maxBy([...stated, ...DELIMITERS], (delimiter) => {
    const { data } = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: HEADER_SEARCH_ROWS });
    const rows = data.map((fields) => fields.slice(0, LIMITS.tableColumns).map((field) => cellOf(field, delimiter)));
    return findHeader(rows, columns).names.size;
  });
}

function gridOfText(input: string, columns: Columns<string>): Grid {
  const text = input.replace(/\r{0,2}\n|\r/g, '\n').trimEnd();
  const delimiter = delimiterOf(text, columns);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: MAX_GRID_ROWS + 1 });
  const rows = data.map((fields) => fields.slice(0, LIMITS.tableColumns + 1).map((field) => cellOf(field, delimiter)));
  // Semicolons go with decimal commas.
  const grid: Grid = { rows, likelyMark: delimiter === ';' ? ',' : '.' };
  // Without a header this is the wrong kind of file. The caller says so, which helps more than an error about quotes.
  if (findHeader(rows, columns).names.size < 2) return { ...grid, rows: rows.slice(0, HEADER_SEARCH_ROWS) };

  if (rows.length > MAX_GRID_ROWS) throw tooManyRows();
  const [error] = errors;
  if (error) throw new InputError({ row: (error.row ?? 0) + 1, message: 'A quoted cell is not closed properly.' });
  const wide = rows.findIndex((cells) => cells.length > LIMITS.tableColumns);
  if (wide >= 0) throw tooManyColumns(wide + 1);
  return grid;
}

export type Content = { grids: readonly Grid[] } | { json: unknown };

export function openText(bytes: Uint8Array, { columns, expected }: TableFormat<string>): Content {
  const text = decodeText(bytes, expected);
  return looksLikeJson(text) ? { json: parseJson(text) } : { grids: [gridOfText(text, columns)] };
}

/** Like `openText`, but also takes a workbook. That reader is loaded only when it is needed. */
export async function openFile(bytes: Uint8Array, format: TableFormat<string>): Promise<Content> {
  if (!isZip(bytes)) return openText(bytes, format);
  const { readWorkbook } = await import('./workbook');
  return { grids: readWorkbook(bytes) };
}
