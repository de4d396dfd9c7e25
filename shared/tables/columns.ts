/** How a kind of table declares its columns, and how a file's header row is matched to them. */
import type { Magnitude, Unit } from '../base/quantity';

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
