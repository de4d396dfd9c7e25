/** Helpers for lists and records that the language lacks. */

export function sumBy<T>(items: readonly T[], valueOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** For a list whose entries are written as `condition && entry`. */
export function compact<T>(items: readonly (T | false | null | undefined | 0 | '')[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}

/** `flat` and `flatMap` take several times as long. */
export function concatenated<T>(lists: readonly (readonly T[])[]): T[] {
  const items: T[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return items;
}

/** The first of the items with the highest value. There must be at least one item. */
export function maxBy<T>(items: readonly T[], valueOf: (item: T) => number): T {
  let [best] = items;
  if (best === undefined) throw new RangeError('There is no highest of nothing.');
  let highest = valueOf(best);
  for (const item of items.slice(1)) {
    const value = valueOf(item);
    if (value > highest) [best, highest] = [item, value];
  }
  return best;
}

/** Groups keep the order in which their keys first appear. */
export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function keysOf<K extends string>(record: Record<K, unknown>): K[] {
  return Object.keys(record).filter((key): key is K => key in record);
}

/** Works a result out once for each object, and forgets it with the object. The object must never change. */
export function memoised<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => {
    let result = known.get(key);
    if (result === undefined) known.set(key, (result = compute(key)));
    return result;
  };
}

/** The same for any key, and for as long as the function that it returns is kept. */
export function cached<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const known = new Map<Key, Result>();
  return (key) => {
    let result = known.get(key);
    if (result === undefined) known.set(key, (result = compute(key)));
    return result;
  };
}

/** Compiles only where its argument is empty: a check that a table has a row for everything that it must cover. */
export type NoneLeft<Uncovered extends never> = Uncovered;
