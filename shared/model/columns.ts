/** Arithmetic on columns with one value for each interval of a recording. A ranking spends most of its time here. */
import { keysOf } from '../base/collections';

export type Weighted = [column: Float64Array, weight: number];

/** Overwrites `totals` with the sum of the columns, in order, each times its weight. */
export function sumInto(totals: Float64Array, columns: readonly Weighted[]): Float64Array {
  totals.fill(0);
  const counted = columns.filter(([, weight]) => weight !== 0);
  const none: Weighted = [totals, 0];
  // Four at a time, which halves the time spent reading and writing the totals.
  for (let first = 0; first < counted.length; first += 4) {
    addFour(
      totals,
      counted[first] ?? none,
      counted[first + 1] ?? none,
      counted[first + 2] ?? none,
      counted[first + 3] ?? none,
    );
  }
  return totals;
}

function addFour(totals: Float64Array, [a, p]: Weighted, [b, q]: Weighted, [c, r]: Weighted, [d, s]: Weighted): void {
  for (let at = 0; at < totals.length; at++)
    totals[at] = totals[at]! + p * a[at]! + q * b[at]! + r * c[at]! + s * d[at]!;
}

/** The weights of a linear function of some fields: what one more of each adds to it. */
export function weightsOf<Field extends string>(
  zero: Record<Field, number>,
  linear: (values: Record<Field, number>) => number,
): [Field, number][] {
  return keysOf(zero).map((field) => [field, linear({ ...zero, [field]: 1 })]);
}
