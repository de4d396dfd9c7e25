/**
 * Work by class in slices of time of one length. Only slices in which something changes are stored. A slice that is
 * longer than a second also keeps the true work of one of its seconds, so the slices are a fair sample of the seconds.
 */
import { mixHash } from './flow-key';
import { FLOW_CLASSES } from './protocols';
import { WORK_FIELDS } from './session';

/** There is a column for each class and kind of work, and then one for the open sessions. */
export const OPEN_SESSIONS_COLUMN = FLOW_CLASSES.length * WORK_FIELDS;

/** The work in some seconds, which are in order. A column that has none is left out. */
export interface WorkTable {
  seconds: Float64Array;
  columns: Map<number, Float64Array>;
}

/** One kind of work, of all classes together. */
export function totalOf({ seconds, columns }: WorkTable, field: number): Float64Array {
  const total = new Float64Array(seconds.length);
  for (const [column, values] of columns) {
    if (column === OPEN_SESSIONS_COLUMN || column % WORK_FIELDS !== field) continue;
    for (let at = 0; at < total.length; at++) total[at]! += values[at]!;
  }
  return total;
}

/** Sorted, and each only once. */
export function inOrder(values: readonly number[]): Float64Array {
  return new Float64Array(values).toSorted().filter((value, at, all) => value !== all[at - 1]);
}

export function rowsOf({ seconds, columns }: WorkTable, rows: readonly number[]): WorkTable {
  const chosen = inOrder(rows);
  const pick = (values: Float64Array): Float64Array => chosen.map((row) => values[row]!);
  return { seconds: pick(seconds), columns: new Map([...columns].map(([column, values]) => [column, pick(values)])) };
}

/**
 * A value for each stored slice. A slice's work is its amount, plus its length × the rate, which is the sum of all changes
 * up to and including its own. Its sampled second's work is its sample, plus that rate.
 */
type Column = Record<'amounts' | 'changes' | 'samples', Float64Array>;

function grown(values: Float64Array | undefined, length: number): Float64Array {
  const longer = new Float64Array(length);
  if (values) longer.set(values);
  return longer;
}

export class Slices {
  /** By each slice's index, in the order of their first use. */
  readonly rows = new Map<number, number>();
  /** Most traffic has few of the classes, so a column is only made when it is used. */
  private readonly columns: (Column | undefined)[] = [];
  private capacity = 128;

  /** @param stepSeconds A power of two. */
  constructor(readonly stepSeconds: number) {}

  usedColumns(): number[] {
    return this.columns.flatMap((values, column) => (values ? [column] : []));
  }

  rowOf(index: number): number {
    let row = this.rows.get(index);
    if (row === undefined) this.rows.set(index, (row = this.rows.size));
    if (row < this.capacity) return row;
    this.capacity *= 2;
    for (const column of this.usedColumns()) this.allot(column);
    return row;
  }

  /** Valid until the next call of `rowOf`. */
  column(column: number): Column {
    return this.columns[column] ?? this.allot(column);
  }

  private allot(column: number): Column {
    const { capacity, stepSeconds } = this;
    const old = this.columns[column];
    const amounts = grown(old?.amounts, capacity);
    // A slice of one second is its own sample.
    const samples = stepSeconds === 1 ? amounts : grown(old?.samples, capacity);
    return (this.columns[column] = { amounts, changes: grown(old?.changes, capacity), samples });
  }

  /**
   * A slice takes the sampled second of one of its halves, so the sample survives when slices are merged. The half is
   * picked by a hash, as a fixed one would keep step with traffic that repeats.
   */
  sampledSecondOf(index: number): number {
    let part = index;
    for (let step = this.stepSeconds; step > 1; step /= 2)
      part = 2 * part + (mixHash(mixHash(step, part | 0), step) >>> 31);
    return part;
  }

  /** Adds the work of shorter slices. */
  absorb(shorter: Slices): this {
    const factor = this.stepSeconds / shorter.stepSeconds;
    const indices = new Float64Array(shorter.rows.keys());
    const rows = indices.map((index) => this.rowOf(Math.floor(index / factor)));
    const lateSeconds = indices.map((index) => (index - Math.floor(index / factor) * factor) * shorter.stepSeconds);
    const pastSample = indices.map(
      (index) => index - Math.floor(this.sampledSecondOf(Math.floor(index / factor)) / shorter.stepSeconds),
    );
    for (const column of shorter.usedColumns()) {
      const [from, to] = [shorter.column(column), this.column(column)];
      for (let at = 0; at < rows.length; at++) {
        const [row, change] = [rows[at]!, from.changes[at]!];
        to.changes[row]! += change;
        // A change counts from its slice's start, so what it adds before its time is taken off.
        to.amounts[row]! += from.amounts[at]! - change * lateSeconds[at]!;
        if (pastSample[at] === 0) to.samples[row]! += from.samples[at]!;
        if (pastSample[at]! > 0) to.samples[row]! -= change;
      }
    }
    return this;
  }

  lengthened(stepSeconds: number): Slices {
    return stepSeconds === this.stepSeconds ? this : new Slices(stepSeconds).absorb(this);
  }

  /** Of one column, all the work in the slices before this one. */
  workBefore(end: number, column: number): number {
    const { amounts, changes } = this.column(column);
    let work = 0;
    for (const [index, row] of this.rows) {
      if (index < end) work += amounts[row]! + changes[row]! * (end - index) * this.stepSeconds;
    }
    return work;
  }

  /**
   * @param indices In order.
   * @returns For a column, the mean work a second in each of these slices, or the work of each one's sampled second.
   * Sessions count where they are open at the end of that time.
   */
  reader(kind: 'means' | 'samples', indices: Float64Array): (column: number) => Float64Array {
    const stored = new Float64Array(this.rows.keys()).toSorted();
    const rows = Int32Array.from(stored, (index) => this.rowOf(index));
    return (column) => {
      const values = new Float64Array(indices.length);
      if (!this.columns[column]) return values;
      const { amounts, changes, samples } = this.column(column);
      const [own, share] =
        kind === 'samples' ? [samples, 1] : [amounts, column === OPEN_SESSIONS_COLUMN ? 0 : 1 / this.stepSeconds];
      let [passed, rate] = [0, 0];
      for (let at = 0; at < values.length; at++) {
        while (passed < stored.length && stored[passed]! <= indices[at]!) rate += changes[rows[passed++]!]!;
        values[at] = passed > 0 && stored[passed - 1] === indices[at] ? rate + share * own[rows[passed - 1]!]! : rate;
      }
      return values;
    };
  }

  /** Each row is named by its slice's first second, or by its sampled one. */
  table(kind: 'means' | 'samples', indices: Float64Array): WorkTable {
    const read = this.reader(kind, indices);
    return {
      seconds: indices.map((index) => (kind === 'samples' ? this.sampledSecondOf(index) : index * this.stepSeconds)),
      columns: new Map(this.usedColumns().map((column) => [column, read(column)])),
    };
  }
}
