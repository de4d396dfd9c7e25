import { LIMITS } from '../../base/limits';
import { EMPTY_CELL, failedFormula, MAX_GRID_ROWS, tooManyColumns, tooManyRows, type Cell, type Grid } from '../grid';
import { damaged } from './archive';
import { GENERAL, type NumberFormat } from './number-formats';
import { RichText, stringCell } from './strings';
import { walk, type Attributes } from './xml';

/** What the worksheets of one workbook share. */
export interface Book {
  strings: readonly Cell[];
  formats: readonly NumberFormat[];
  /** The program that wrote it worked out no formulas, and asks the next one to. */
  isUncalculated: boolean;
  /** Counts cells and characters, which gaps, merges and shared strings can multiply. Throws past the limit. */
  spend: (amount: number) => void;
}

/** Counted from 0. */
interface Address {
  row: number;
  column: number;
}

function addressOf(reference = ''): Address {
  const [, letters, digits] = /^([A-Z]{1,3})([1-9]\d{0,6})$/.exec(reference) ?? [];
  if (letters === undefined) throw damaged();
  const column = letters.split('').reduce((count, letter) => count * 26 + parseInt(letter, 36) - 9, 0);
  return { row: Number(digits) - 1, column: column - 1 };
}

interface StoredCell extends Attributes {
  value?: string;
  formula?: string;
}

function cellOf({ t: type = 'n', s: style, value = '', formula }: StoredCell, book: Book): Cell {
  const isPlaceholder = value === '' ? type !== 'str' : value === '0' && book.isUncalculated;
  if (formula !== undefined && isPlaceholder) {
    const fault = 'This formula has no result yet. Open the workbook in a spreadsheet and save it, or type the value.';
    return { text: `=${formula}`, fault };
  }
  if (value === '') return EMPTY_CELL;
  if (type === 'str') return stringCell(value);
  if (type === 'e') return failedFormula(value);
  if (type === 'b') return { text: value === '1' ? 'TRUE' : 'FALSE' };
  if (type === 'd') return { text: value.slice(0, 10), stored: 'date' };
  const number = Number(value);
  const cell = type === 's' ? book.strings[number] : (book.formats[Number(style ?? 0)] ?? GENERAL)(number);
  if (!cell || !Number.isFinite(number)) throw damaged();
  return cell;
}

class WorksheetCells {
  readonly rows: Cell[][] = [];

  constructor(
    private readonly worksheet: string,
    private readonly book: Book,
  ) {}

  put({ row, column }: Address, cell: Cell): void {
    // Formatting alone may reach to the worksheet's last row.
    if (cell.text === '') return;
    if (row >= MAX_GRID_ROWS) throw tooManyRows(this.worksheet);
    if (column >= LIMITS.tableColumns) throw tooManyColumns(row + 1, this.worksheet);
    while (this.rows.length <= row) this.rows.push([]);
    const cells = this.rows[row] ?? [];
    this.book.spend(cell.text.length + Math.max(0, column - cells.length));
    while (cells.length < column) cells.push(EMPTY_CELL);
    cells[column] = cell;
  }

  /** A merged cell holds for each of its rows. Across columns, a number holds for each, while text is a title. */
  merge(range = ''): void {
    const [start, end = start] = range.split(':');
    const [from, to] = [addressOf(start), addressOf(end)];
    const cell = this.rows[from.row]?.[from.column];
    if (!cell?.text) return;
    const repeat = { ...cell, isMerged: true };
    const lastColumn = cell.stored === 'number' ? to.column : from.column;
    for (let row = from.row; row <= Math.min(to.row, this.rows.length - 1); row++) {
      for (let column = from.column; column <= lastColumn; column++) this.put({ row, column }, repeat);
    }
    this.put(from, cell);
  }
}

export function readWorksheet(worksheet: string, xml: string, book: Book): Grid {
  const cells = new WorksheetCells(worksheet, book);
  const inlineText = new RichText();
  // A row or a cell without an address follows the one before it.
  let at: Address = { row: -1, column: -1 };
  let stored: StoredCell = {};
  walk(xml, {
    open(name, attributes) {
      if (name === 'row') at = addressOf(`A${attributes().r ?? at.row + 2}`);
      if (name === 'mergeCell') cells.merge(attributes().ref);
      if (name !== 'c') return;
      stored = attributes();
      if (stored.r !== undefined) at = addressOf(stored.r);
      if (at.row < 0) throw damaged();
    },
    close(name, text) {
      inlineText.close(name, text);
      if (name === 'v') stored.value = text;
      if (name === 'f') stored.formula = text;
      if (name !== 'c') return;
      cells.put(at, stored.t === 'inlineStr' ? inlineText.take() : cellOf(stored, book));
      at = { ...at, column: at.column + 1 };
    },
  });
  return { worksheet, rows: cells.rows, likelyMark: '.' };
}
