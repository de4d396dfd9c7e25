/** Rows that open correctly in a spreadsheet: one table, each unit in a column of its own, and numbers unrounded. */
import Papa from 'papaparse';
import type { Sheet } from '../devices/sheet';
import { FORMAT_VERSION } from '../limits';
import type { Notice } from '../schema';

/** `record` says what a row is, and `item` which one of those. */
const FIRST_COLUMNS = ['vendor', 'model', 'configuration', 'firmware', 'traffic', 'record', 'item'] as const;
const LAST_COLUMNS = ['origin', 'note', 'format_version'] as const;
type CommonColumn = (typeof FIRST_COLUMNS)[number] | (typeof LAST_COLUMNS)[number];

export type CsvRow<Column extends string = never> = Partial<Record<Column | CommonColumn, string | number | null>>;

export interface CsvTable {
  /** Beside those that every table has. */
  columns: readonly string[];
  rows: CsvRow<string>[];
}

type Named = Pick<Sheet, 'vendor' | 'model' | 'configuration' | 'firmware'>;

export function deviceCells({ vendor, model, configuration, firmware }: Named): CsvRow {
  return { vendor, model, configuration, firmware };
}

export function noticeRows({ warnings, assumptions }: Record<'warnings' | 'assumptions', readonly Notice[]>): CsvRow[] {
  return [
    ...warnings.map(({ code, message }) => ({ record: 'warning', item: code, note: message })),
    ...assumptions.map(({ code, message }) => ({ record: 'assumption', item: code, note: message })),
  ];
}

/** Fills in cells that are the same in every row, where a row does not give its own. */
export function withCells({ columns, rows }: CsvTable, common: CsvRow): CsvTable {
  return { columns, rows: rows.map((row) => ({ ...common, ...row })) };
}

/** What a spreadsheet would run as a formula, the full-width signs too. Such a cell gets an apostrophe in front. */
const FORMULA_START = /^[=+\-@\t\r＝＋－＠]/;

export function csvText(tables: readonly CsvTable[]): string {
  const fields = [...FIRST_COLUMNS, ...new Set(tables.flatMap(({ columns }) => columns)), ...LAST_COLUMNS];
  const rows = tables.flatMap((table) => withCells(table, { format_version: FORMAT_VERSION }).rows);
  const data = rows.map((row) => fields.map((column) => row[column] ?? null));
  // A semicolon is quoted too, or a spreadsheet that splits on it would find a new cell there.
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && cell.includes(';');
  const text = Papa.unparse({ fields, data }, { escapeFormulae: FORMULA_START, quotes, newline: '\r\n' });
  // The byte order mark makes Excel read the file as UTF-8.
  return `\uFEFF${text}\r\n`;
}
