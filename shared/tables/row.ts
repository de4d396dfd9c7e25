import type { z } from 'zod';
import { InputError, type Problem } from '../errors';
import { parseQuantity, type MarkReading } from '../quantity';
import { problemsOf } from '../schema';
import type { Column, Columns } from './columns';

/** What the rows of one table share. */
export interface TableLayout<Name extends string> {
  columns: Columns<Name>;
  /** Where each column that is present stands, and how its header is spelt. */
  found: ReadonlyMap<Name, { index: number; header: string }>;
  markReading: (column: Column) => MarkReading;
  /** Faults collect here, so that the user sees all of them at once. */
  problems: Problem[];
}

const NO_VALUE = /^([-–—]*|n\/?a|null|none|unknown)$/i;

export class Row<Name extends string> {
  private readonly faulty = new Set<Name>();

  constructor(
    readonly rowNumber: number,
    private readonly cells: readonly string[],
    private readonly layout: TableLayout<Name>,
  ) {}

  /** `null` when the cell is empty or the table lacks the column. */
  text(name: Name): string | null {
    const cell = this.cells[this.layout.found.get(name)?.index ?? -1];
    return cell === undefined || cell === '' ? null : cell;
  }

  /** In the column's unit. `null` when the cell holds no value, or holds a fault that has now been noted. */
  number(name: Name): number | null {
    const column = this.layout.columns[name];
    return this.parse(name, (text) => parseQuantity(text, column.unit ?? 'count', this.layout.markReading(column)));
  }

  /** `null` when the cell holds no value, or when `read` refuses it, which is then noted as its fault. */
  parse<T>(name: Name, read: (text: string) => T): T | null {
    const text = this.text(name);
    if (text === null || NO_VALUE.test(text)) return null;
    try {
      return read(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.fail(name, error.message);
      return null;
    }
  }

  /** Notes a fault. A cell's first fault is the cause, so later ones are dropped. */
  fail(name: Name, message: string): void {
    if (this.faulty.has(name)) return;
    this.faulty.add(name);
    this.layout.problems.push({ row: this.rowNumber, column: this.layout.found.get(name)?.header ?? name, message });
  }

  get isFaulty(): boolean {
    return this.faulty.size > 0;
  }

  /** Parses a value built from this row, and notes each fault at the cell that `columnOf` gives for its path. */
  check<T extends z.ZodType>(schema: T, value: unknown, columnOf: (path: string) => Name): z.output<T> | null {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    for (const { path = '', message } of problemsOf(result.error.issues)) this.fail(columnOf(path), message);
    return null;
  }
}
