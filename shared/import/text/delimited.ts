/** Streams a delimited table of any length. `tables/table.ts` is for the short ones that people type. */
import Papa from 'papaparse';
import { keysOf } from '../../base/collections';
import { InputError } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { headerKey } from '../../tables/columns';
import { HEADER_SEARCH_ROWS } from '../../tables/grid';
import { Fields, type Spellings } from './fields';
import { IncompleteRecord, type TextFile } from './text-file';

export interface TableSpec<Name extends string> {
  spellings: Spellings<Name>;
  /** The header is the row that names all of these. The first must be a numeric column, which tells data from text. */
  required: readonly [NoInfer<Name>, ...NoInfer<Name>[]];
  /** Given where the header has been found already, or where the file has none. */
  header?: Header | null;
  /** Recognises lines that the format prints beside its rows, such as a footer. */
  isIgnoredLine?: (line: string) => boolean;
  /** Whether the last column is free text, in which quotes and separators may stand unescaped. */
  endsInText?: boolean;
  /** What to do about a row with too many cells. */
  remedy?: string;
}

export interface Header {
  /** The rows after this one are data. */
  row: number;
  delimiter: string;
  cells: string[];
}

export const DELIMITERS = [',', '\t', ';', '|', ' '];

/** Splits a line into cells. `isOpen` says that the last cell's closing quote is missing. */
function split(line: string, delimiter: string): { cells: string[]; isOpen: boolean } {
  const text = delimiter === ' ' ? line.trim().replace(/\s+/g, ' ') : line;
  if (!text.includes('"')) return { cells: text.split(delimiter), isOpen: false };
  // A space after the separator keeps the parser from seeing a cell's quotes.
  const tight = delimiter === ' ' ? text : text.trimStart().replaceAll(`${delimiter} "`, `${delimiter}"`);
  const { data, errors }: Papa.ParseResult<string[]> = new Papa.Parser({ delimiter, newline: '\n' }).parse(
    tight.replace(/" +$/, '"'),
    0,
    false,
  );
  return { cells: data[0] ?? [], isOpen: errors.some(({ code }) => code === 'MissingQuotes') };
}

export function cellsOf(line: string, delimiter: string): string[] {
  return split(line, delimiter).cells.map((cell) => cell.trim());
}

/** Drops the "#fields" that Zeek puts in front. A line with too many or too long cells is no header, and gives none. */
export function headerCellsOf(line: string, delimiter: string): string[] {
  const cells = cellsOf(line.replace(/^"?#fields"?./, ''), delimiter);
  return cells.length <= LIMITS.tableColumns && cells.every(({ length }) => length <= LIMITS.nameLength) ? cells : [];
}

function locate<Name extends string>(cells: readonly string[], spellings: Spellings<Name>): Map<string, number> {
  const keys = cells.map(headerKey);
  const places = keysOf<string>(spellings).map((name): [string, number] => {
    const names: readonly string[] = Reflect.get(spellings, name) ?? [];
    // The exact spelling first, since "Bytes" and "Bytes %" have one key.
    const found = [...names.map((text) => cells.indexOf(text)), ...names.map((text) => keys.indexOf(headerKey(text)))];
    return [name, found.find((index) => index >= 0) ?? -1];
  });
  return new Map(places.filter(([, index]) => index >= 0));
}

function isHeader<Name extends string>(cells: readonly string[], { spellings, required }: TableSpec<Name>): boolean {
  if (cells.length < required.length) return false;
  const places = locate(cells, spellings);
  return required.every((name) => places.has(name));
}

export function findHeader<Name extends string>(file: TextFile, spec: TableSpec<Name>): Header | null {
  const [probe] = spec.required;
  const probeKeys = (spec.spellings[probe] ?? []).map(headerKey);
  for (const [index, line] of file.headLines.slice(0, HEADER_SEARCH_ROWS).entries()) {
    const letters = headerKey(line);
    if (!probeKeys.some((key) => letters.includes(key))) continue;
    for (const delimiter of DELIMITERS) {
      const cells = headerCellsOf(line, delimiter);
      if (isHeader(cells, spec)) return { row: index + 1, delimiter, cells };
    }
  }
  return null;
}

export class RowFields<Name extends string> extends Fields<Name> {
  cells: readonly string[] = [];
  headers: readonly string[] = [];
  private places = new Map<string, number>();

  constructor(
    file: TextFile,
    private readonly spellings: Spellings<Name>,
  ) {
    super(file);
  }

  useHeader(headers: readonly string[]): this {
    this.headers = headers.slice(0, headers.findLastIndex(Boolean) + 1);
    this.places = locate(headers, this.spellings);
    return this;
  }

  has(name: Name): boolean {
    return this.places.has(name);
  }

  label(name: Name): string {
    return this.headers[this.places.get(name) ?? -1] ?? this.spellings[name]?.[0] ?? name;
  }

  /**
   * Whether the row is long enough to have this column. Editors drop empty cells at the end, so a short row may be
   * whole.
   */
  reaches(name: Name): boolean {
    return (this.places.get(name) ?? 0) < this.cells.length;
  }

  protected raw(name: Name): string | undefined {
    const place = this.places.get(name);
    return place === undefined ? undefined : this.cells[place]?.trim();
  }
}

/** A comment or a code fence, but not a spreadsheet's error such as #N/A. */
const COMMENT = /^\s*"?(#(?![A-Z/\d]+[!?]|N\/A)|\/\/|```)/;
const TOTAL = /^((grand )?totals?|sum):?$/i;

/** A quotation that runs over more rows than this was never closed. */
const MAX_CELL_ROWS = 50;

function unclosedCell(row: number): InputError {
  return new InputError({ row, message: 'A quoted cell is not closed properly.' });
}

/** Calls `take` for each row of data. Skips titles, comments, totals, and a header repeated where files were joined. */
export async function eachRow<Name extends string>(
  file: TextFile,
  spec: TableSpec<Name>,
  take: (fields: RowFields<Name>) => void,
): Promise<void> {
  const header = spec.header ?? findHeader(file, spec);
  if (!header) throw new InputError('The header row is missing.');
  const { delimiter } = header;
  const fields = new RowFields(file, spec.spellings).useHeader(header.cells);
  fields.hasDecimalCommas = delimiter !== ',';
  let open = { text: '', row: 0 };
  await file.eachLine((line, row) => {
    if (row <= header.row) return;
    const text = open.text + line;
    const { cells, isOpen } = split(text, delimiter);
    open = isOpen && !spec.endsInText ? { text: `${text} `, row: open.row || row } : { text: '', row: 0 };
    if (open.row > 0 && row - open.row > MAX_CELL_ROWS) throw unclosedCell(open.row);
    if (open.text !== '' || spec.isIgnoredLine?.(text)) return;

    fields.cells = cells;
    const isComment = COMMENT.test(text);
    if (isComment || !/\d/.test(fields.text(spec.required[0]) ?? '')) {
      const headers = headerCellsOf(text, delimiter);
      const filled = cells.filter((cell) => cell.trim() !== '').length;
      const isRepeatedHeader = isHeader(headers, spec);
      const isProse = filled === 1 && !isComment && !isRepeatedHeader && !/^\W*\d/.test(text);
      if (isRepeatedHeader) fields.useHeader(headers);
      if (isProse) file.skip(row);
      if (isRepeatedHeader || isProse || isComment || filled === 0) return;
    }
    if (TOTAL.test(cells[0]?.trim() ?? '')) return;
    const width = fields.headers.length;
    if (!spec.endsInText && cells.slice(width).some((cell) => cell.trim() !== '')) {
      throw new InputError(
        `This row has more cells than the header's ${width}. ${spec.remedy ?? 'Put quotes around any cell that holds the separator.'}`,
      );
    }
    if (cells.length < width && (file.mayBeCutShort || !spec.required.every((name) => fields.reaches(name)))) {
      throw new IncompleteRecord(`This row has only ${cells.length} of the header's ${width} cells.`);
    }
    take(fields);
  });
  if (open.text === '') return;
  if (file.lastRow > open.row) throw unclosedCell(open.row);
  file.cutRow = open.row;
}
