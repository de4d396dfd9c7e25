/** The two forms that a report's text takes: tables, and lists of labelled facts. */

export interface ReportTable {
  title: string;
  columns: { heading: string; isNumeric: boolean }[];
  rows: string[][];
}

export type Facts = [label: string, value: string][];

/** A heading that starts with ">" marks a numeric column, which is set flush right. */
export function table(title: string, headings: readonly string[], rows: string[][]): ReportTable {
  const columns = headings.map((heading) => ({
    heading: heading.replace(/^>/, ''),
    isNumeric: heading.startsWith('>'),
  }));
  return { title, columns, rows };
}

/** Leaves out those that have no value. */
export function knownFacts(facts: readonly [label: string, value: string | false | null | undefined][]): Facts {
  return facts.flatMap(([label, value]): Facts => (value ? [[label, value]] : []));
}

/** The largest few, and the rest, which is never just one. */
export function mainOnes<T>(sorted: readonly T[], most: number): [main: T[], rest: T[]] {
  const count = sorted.length > most ? most - 1 : most;
  return [sorted.slice(0, count), sorted.slice(count)];
}
