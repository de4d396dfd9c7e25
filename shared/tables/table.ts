/** Reads a table as people lay it out: with titles, comments, a row of units, empty rows and totals. */
import { describeProblem, InputError, quote, type Problem } from '../base/errors';
import { LIMITS } from '../base/limits';
import { likelyMarks, provenDecimalMark, type DecimalMark } from '../base/quantity';
import type { Notice } from '../base/schema';
import { headerKey, REMARK_HEADER, type Columns } from './columns';
import { tooManyRows, type Cell, type Grid } from './grid';
import { findHeader, headingReader, takesSuffix } from './header';
import { Row, type FoundColumn, type TableLayout } from './row';

export interface TableFormat<Name extends string> {
  /** "a cost sheet", for messages. */
  description: string;
  /** All that the file could have been, for the message when it is not text at all. */
  expected: string;
  columns: Columns<Name>;
  required: readonly NoInfer<Name>[];
  /** Follows the message for a file that is no such table at all. */
  otherwise?: string;
}

export interface Table<Name extends string> {
  rows: Row<Name>[];
  has: (name: Name) => boolean;
  worksheet: string | undefined;
  headerError: (message: string, column?: Name) => InputError;
  /** A warning for each column that is not read. */
  unread: Problem[];
  /** Every fault that the rows have noted so far, from the top down. */
  faults: () => Problem[];
  throwProblems: () => void;
}

/** A warning as a document keeps it, with its place in its message. */
export function noticeOf(code: string, problem: Problem): Notice {
  return { code, message: describeProblem(problem).replace(/^./, (initial) => initial.toUpperCase()) };
}

export function unreadNotice(problem: Problem): Notice {
  return noticeOf('unknown-column', problem);
}

/**
 * Settles "1.234" and "1,234". The table's other numbers decide where they prove one decimal mark. Failing that,
 * the likely mark is trusted only if it suits the column.
 */
function markReader(numericCells: readonly Cell[], likelyMark: DecimalMark): TableLayout<string>['markReading'] {
  const typed = numericCells.filter(({ stored }) => stored === undefined);
  const [proven, contrary] = new Set(typed.flatMap(({ text }) => provenDecimalMark(text) ?? []));
  if (contrary) return () => () => 'ambiguous';
  return (magnitude) => (proven ? likelyMarks(proven) : likelyMarks(likelyMark, magnitude));
}

/** Leaves out empty rows, comments, rules, code fences, totals, and a header repeated where files were joined. */
function holdsData(cells: readonly Cell[], headers: readonly string[]): boolean {
  const filled = cells.filter(({ text }) => !/^:?-*:?$/.test(text)).map(({ text }) => text);
  const [first, ...others] = filled;
  if (first === undefined) return false;
  const isRemark = (others.length === 0 ? /^(#|\/\/|```)/ : /^(#|\/\/) /).test(first);
  const isTotal = /^((grand )?totals?|sum):?$/i.test(first) && others.every((cell) => /^[\d=]/.test(cell));
  return !isRemark && !isTotal && !headers.every((header, index) => (cells[index]?.text ?? '') === header);
}

/** The columns with the units that this row gives them, if it is a row of units. */
function withUnitsFrom<Name extends string>(
  cells: readonly Cell[],
  found: readonly FoundColumn<Name>[],
  columns: Columns<Name>,
): FoundColumn<Name>[] | null {
  const units = found.map(({ index }) => (cells[index]?.text ?? '').replace(/^[([](.*)[)\]]$|^-$/, '$1'));
  const fits = found.every(({ name }, at) => !units[at] || takesSuffix(columns[name], units[at]));
  if (!fits || !units.some(Boolean)) return null;
  return found.map((column, at) => (units[at] ? { ...column, suffix: units[at], lacksUnit: false } : column));
}

function strayCell(beyond: readonly Cell[], row: number): Problem[] {
  const stray = beyond.find(({ text }) => text !== '');
  if (stray === undefined) return [];
  const message = `${quote(stray.text)} stands beyond the last column. Put quotes around any cell that holds the separator.`;
  return [{ row, message }];
}

/** Its rows may be none. */
export function readTable<Name extends string>(grid: Grid, format: TableFormat<Name>): Table<Name> {
  const { worksheet } = grid;
  const { columns, description } = format;
  const { index: headerIndex, names } = findHeader(grid.rows, columns);
  const headers = (grid.rows[headerIndex] ?? []).map(({ text }) => text);
  const atHeader = (message: string, column?: string): Problem => ({
    worksheet,
    row: headerIndex + 1,
    column,
    message,
  });

  const headings = headers.map(headingReader(columns));
  const named = headings.flatMap((heading, index) =>
    heading ? [{ ...heading, index, header: headers[index] ?? '' }] : [],
  );
  const unread = new Map<number, Problem>();
  for (const [index, header] of headers.entries()) {
    if (headings[index] || REMARK_HEADER.test(headerKey(header))) continue;
    unread.set(index, atHeader(`Not read, because ${description} has no such column.`, header));
  }
  // A misspelt header is the likely cause of whatever is missing, so every refusal names it.
  const refusal = (faults: readonly Problem[]): InputError => new InputError([...faults, ...unread.values()]);

  const headerFaults = [
    ...named.flatMap((column) => {
      const first = named.find(({ name }) => name === column.name) ?? column;
      return first === column
        ? []
        : [atHeader(`This column appears twice, first as ${quote(first.header)}.`, column.header)];
    }),
    ...format.required
      .filter((name) => !names.has(name))
      .map((name) => atHeader(`This column is missing, and ${description} needs it.`, name)),
  ];
  if (headerFaults.length > 0) throw refusal(headerFaults);

  const width = headers.findLastIndex(Boolean) + 1;
  // What stands beside a worksheet's table is a note.
  const below = grid.rows
    .map((cells, index) => ({ cells: worksheet === undefined ? cells : cells.slice(0, width), row: index + 1 }))
    .filter(({ cells }, index) => index > headerIndex && holdsData(cells, headers));
  const withUnits = withUnitsFrom(below[0]?.cells ?? [], named, columns);
  const body = withUnits ? below.slice(1) : below;
  if (body.length > LIMITS.tableRows) throw tooManyRows(worksheet);

  // A row with a cell too many is probably shifted, so none of it is read.
  const problems = body.flatMap(({ cells, row }) => strayCell(cells.slice(width), row));
  const shifted = new Set(problems.map(({ row }) => row));
  const aligned = body.filter(({ row }) => !shifted.has(row));

  const numeric = named.filter(({ name }) => columns[name].unit !== undefined);
  const numericCells = aligned.flatMap(({ cells }) => numeric.flatMap(({ index }) => cells[index] ?? []));
  const found = new Map((withUnits ?? named).map((column) => [column.name, column]));
  const markReading = markReader(numericCells, grid.likelyMark);
  const layout = { worksheet, columns, found, unread, markReading, problems };
  const faults = (): Problem[] => problems.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0));
  return {
    rows: aligned.map(({ cells, row }) => new Row(row, cells, layout)),
    worksheet,
    has: (name) => found.has(name),
    headerError: (message, column) => refusal([atHeader(message, column)]),
    unread: [...unread.values()],
    faults,
    throwProblems() {
      if (problems.length > 0) throw refusal(faults());
    },
  };
}
