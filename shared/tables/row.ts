/** One row of a table. It reads cells by column name, and notes faults without stopping at the first. */
import type { z } from 'zod';
import { InputError, quote, type Problem } from '../base/errors';
import { exampleOf, isBareNumber, parseQuantity, scaleOf, type Magnitude, type MarkReading } from '../base/quantity';
import { problemsOf } from '../base/schema';
import type { Columns, Heading } from './columns';
import { EMPTY_CELL, type Cell } from './grid';

/** Where a column stands, and how its header is spelt. */
export interface FoundColumn<Name extends string> extends Heading<Name> {
  index: number;
  header: string;
}

/** What the rows of one table share. */
export interface TableLayout<Name extends string> {
  worksheet: string | undefined;
  columns: Columns<Name>;
  found: ReadonlyMap<Name, FoundColumn<Name>>;
  /** A warning for each column that is not read, by its index. */
  unread: ReadonlyMap<number, Problem>;
  markReading: (magnitude: Magnitude | undefined) => MarkReading;
  /** Faults collect here, so that the user sees all of them at once. */
  problems: Problem[];
}

const NO_VALUE = /^([-–—]*|n\/?a|null|none|unknown)$/i;

export class Row<Name extends string> {
  private readonly faulty = new Set<Name>();

  constructor(
    readonly rowNumber: number,
    private readonly cells: readonly Cell[],
    private readonly layout: TableLayout<Name>,
  ) {}

  cell(name: Name): Cell {
    return this.cells[this.layout.found.get(name)?.index ?? -1] ?? EMPTY_CELL;
  }

  /** `null` when the cell is empty, the table lacks the column, or the cell holds a fault that has now been noted. */
  text(name: Name): string | null {
    const { text, fault } = this.cell(name);
    if (fault !== undefined) this.fail(name, fault);
    return text === '' || fault !== undefined ? null : text;
  }

  /** For comparing: "TCP", "tcp." and "ｔｃｐ" are one word. */
  keyword(name: Name): string | null {
    return this.text(name)?.normalize('NFKC').toLowerCase().replace(/\.$/, '') ?? null;
  }

  /** The unit or currency that the column's header gives. */
  suffix(name: Name): string | undefined {
    return this.layout.found.get(name)?.suffix;
  }

  /** In the column's own unit, whatever unit the cell or the header is in. */
  number(name: Name): number | null {
    return this.parse(name, (text) => {
      const { unit = 'count', magnitude } = this.layout.columns[name];
      const isBare = isBareNumber(text);
      if (isBare && this.layout.found.get(name)?.lacksUnit) {
        throw new InputError(`${quote(text)} needs a unit, here or in the header. Write it like ${exampleOf(unit)}.`);
      }
      const suffix = isBare ? this.suffix(name) : undefined;
      // Under a header such as "(Gbps)", even a column of large figures holds small numbers.
      const isLargerUnit = suffix !== undefined && (scaleOf(suffix, unit) ?? 1) > 1;
      const reading = this.layout.markReading(isLargerUnit ? 'small' : magnitude);
      return parseQuantity(text, unit, this.marks(name, reading), suffix);
    });
  }

  /** How to read "1.234" in this cell. A number that a workbook stored always has a decimal point. */
  marks(name: Name, forText: MarkReading): MarkReading {
    return this.cell(name).stored === 'number' ? () => 'decimal' : forText;
  }

  /** `null` when the cell holds no value, or when `read` refuses it, which is then noted as its fault. */
  parse<T>(name: Name, read: (text: string) => T): T | null {
    const text = this.text(name);
    if (text === null || NO_VALUE.test(text) || this.faulty.has(name)) return null;
    try {
      return read(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.fail(name, error.message);
      return null;
    }
  }

  problemAt(name: Name, message: string): Problem {
    const { worksheet, found } = this.layout;
    return { worksheet, row: this.rowNumber, column: found.get(name)?.header ?? name, message };
  }

  /** Notes a fault. A cell's first fault is the cause, so later ones are dropped. */
  fail(name: Name, message: string): void {
    if (this.faulty.has(name)) return;
    this.faulty.add(name);
    this.layout.problems.push(this.problemAt(name, message));
  }

  get isFaulty(): boolean {
    return this.faulty.size > 0;
  }

  /** "Row 3", for a message about another row, which may be on another worksheet. */
  get label(): string {
    const { worksheet } = this.layout;
    return `Row ${this.rowNumber}${worksheet === undefined ? '' : ` of ${quote(worksheet)}`}`;
  }

  /** A warning for each unread column in which this row has a value. */
  get unread(): Problem[] {
    return [...this.layout.unread].flatMap(([index, warning]) => (this.cells[index]?.text ? [warning] : []));
  }

  /** Parses a value built from this row, and notes each fault at the cell that `columnOf` gives for its path. */
  check<T extends z.ZodType>(schema: T, value: unknown, columnOf: (path: string) => Name): z.output<T> | null {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    for (const { path = '', message } of problemsOf(result.error.issues)) this.fail(columnOf(path), message);
    return null;
  }
}
