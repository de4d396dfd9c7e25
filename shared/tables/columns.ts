/** How a kind of table declares its columns, and how a file's header row is matched to them. */
import { keysOf, maxBy } from '../base/collections';
import { scaleOf, type Magnitude, type Unit } from '../base/quantity';
import { HEADER_SEARCH_ROWS, type Grid } from './grid';

export interface Column {
  /** Other spellings of the header. Case, spaces and punctuation never matter. */
  aliases?: readonly string[];
  /** Spellings that imply no unit, such as "IPS". The header or each cell must then give one. */
  stems?: readonly string[];
  /** Set for a numeric column. */
  unit?: Unit;
  /** Whether its values are usually large or small, which helps to read "1.234". Unset when they may be either. */
  magnitude?: Magnitude;
  /** For a column whose header may end in something other than a unit, such as a currency. */
  takesSuffix?: (suffix: string) => boolean;
}

/** A table's columns, by their standard headers. */
export type Columns<Name extends string> = Record<Name, Column>;

/** "TCP sessions/sec" and "tcp_sessions_per_s" give the same key, as do "Data (µs)" and "data_us". */
export function headerKey(header: string): string {
  return header
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('μ', 'u')
    .replace(/mbit\/s|mb\/s/, 'mbps')
    .replaceAll('/', 'per')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/microseconds?$/, 'us')
    .replace(/(?<!^ip)sec(onds?)?$/, 's');
}

/** Columns that people add for themselves, and that are left out without a warning. */
export const NOTES_HEADER = /^(notes?|comments?|remarks?|description|id|no|index|unnamed\d+)?$/;

/** What one cell of a header names: a column, and perhaps the unit of its numbers. */
export interface Heading<Name extends string> {
  name: Name;
  /** The unit or currency of cells that give none. */
  suffix?: string;
  /** Neither the spelling nor a suffix tells the unit. */
  lacksUnit: boolean;
}

type Spellings<Name extends string> = ReadonlyMap<string, Heading<Name>>;

function spellingsOf<Name extends string>(columns: Columns<Name>): Spellings<Name> {
  return new Map(
    keysOf(columns).flatMap((name) => {
      const { aliases = [], stems = [] } = columns[name];
      return [...stems, name, ...aliases].map(
        (spelling) => [headerKey(spelling), { name, lacksUnit: stems.includes(spelling) }] as const,
      );
    }),
  );
}

const MAX_HEADER_LENGTH = 80;
const BRACKETED_SUFFIX = /^(.+?) ?(?:[([](?:in )?(.+)[)\]]|(?:\bin )?(%))$/i;
const LAST_WORD = /^(.+?)[ ,_]+(?:in )?([^ ,_]+)$/i;
const MULTIPLIER = /^([kmgt]|thousands?|millions?)$/i;
/** "MB/s" differs from "Mb/s" only in letter case, which `headerKey` drops, so it is ruled out first. */
const BYTES_PER_SECOND = /[kKMGT]B(ps|\/s)/;

export function takesSuffix(column: Column, suffix: string): boolean {
  if (column.unit === undefined) return column.takesSuffix?.(suffix) ?? false;
  if (column.unit === 'megabitsPerSecond' && MULTIPLIER.test(suffix)) return false;
  return scaleOf(suffix, column.unit) !== undefined;
}

export function headingReader<Name extends string>(
  columns: Columns<Name>,
): (header: string) => Heading<Name> | undefined {
  const spellings = spellingsOf(columns);
  const withSuffix = (header: string, pattern: RegExp): Heading<Name> | undefined => {
    const [, stem = '', suffix = '%'] = pattern.exec(header) ?? [];
    const heading = spellings.get(headerKey(stem));
    // "TCP sessions (k)" could be a rate or the size of the session table, so it names neither.
    if (!heading || (heading.lacksUnit && MULTIPLIER.test(suffix))) return undefined;
    return takesSuffix(columns[heading.name], suffix) ? { name: heading.name, suffix, lacksUnit: false } : undefined;
  };
  return (header) => {
    if (header === '' || header.length > MAX_HEADER_LENGTH || BYTES_PER_SECOND.test(header)) return undefined;
    return withSuffix(header, BRACKETED_SUFFIX) ?? spellings.get(headerKey(header)) ?? withSuffix(header, LAST_WORD);
  };
}

/** The header is the row that names most of the columns. */
export function findHeader<Name extends string>(
  rows: Grid['rows'],
  columns: Columns<Name>,
): { index: number; names: ReadonlySet<Name> } {
  const headingOf = headingReader(columns);
  const candidates = rows.slice(0, HEADER_SEARCH_ROWS).map((cells, index) => ({
    index,
    names: new Set(cells.flatMap(({ text }) => headingOf(text)?.name ?? [])),
  }));
  return maxBy([{ index: 0, names: new Set<Name>() }, ...candidates], ({ names }) => names.size);
}
