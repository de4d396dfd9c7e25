/** What a report is made of. The page, the PDF and the terminal each lay these out in their own way. */
import type { Verdict } from '../model/prediction';
import type { BarChart, LineChart } from './charts';
import type { Curves } from './curves';
import type { Step } from './equation';

export interface Headline {
  label: string;
  figure: string;
  remark: string;
  /** It stands there only for comparison. */
  isMuted?: boolean;
}

/** A list or a table with nothing in it is left out. */
export type Block =
  | { type: 'headlines'; headlines: Headline[] }
  | { type: 'verdict'; code: Verdict; label: string; reason: string }
  | { type: 'warnings'; lines: string[] }
  | { type: 'text'; text: string; isAside?: boolean }
  | { type: 'facts'; title?: string; facts: Facts }
  | { type: 'list'; title: string; lines: string[] }
  | { type: 'table'; table: ReportTable }
  | { type: 'bars'; title: string; chart: BarChart }
  | { type: 'curves'; curves: Curves }
  | { type: 'series'; title: string; charts: LineChart[] }
  | { type: 'steps'; title: string; steps: Step[] };

export interface Section {
  /** `null` for the answer, which follows the document's own title. */
  title: string | null;
  blocks: Block[];
}

export interface ReportDocument {
  title: string;
  subtitle: string;
  /** Page one, the weightiest first. What the page cannot hold is left off its end, so the sections must say that too. */
  front: Block[];
  sections: Section[];
}

export function isEmpty(block: Block): boolean {
  if (block.type === 'table') return block.table.rows.length === 0;
  return ('lines' in block && block.lines.length === 0) || (block.type === 'facts' && block.facts.length === 0);
}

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

export const PAPERS = ['a4', 'letter'] as const;
export type Paper = (typeof PAPERS)[number];
export const DEFAULT_PAPER: Paper = 'a4';
