/** Reads a firewall's load from the output of its status commands, pasted or saved to a file. */
import type { Provenance } from '../../traffic/estimates';

export interface Reading extends Provenance {
  /** `null` where the output does not say, or says 0. */
  counters: Record<'bitsPerSecond' | 'packetsPerSecond' | 'newSessionsPerSecond' | 'openSessions', number | null>;
}

/** Reads one device's output, whose lines are trimmed and single-spaced. Returns `null` for any other text. */
export type CounterReader = (text: string) => Reading | null;

/** The pattern's first group in each of its matches. */
export function numbersIn(text: string, pattern: RegExp): number[] {
  return Array.from(text.matchAll(pattern), ([, digits = '']) => Number(digits.replaceAll(',', '')));
}

export function highest(values: readonly number[]): number | null {
  return values.reduce((most, value) => (value > most ? value : most), 0) || null;
}

export function total(values: readonly (number | null)[]): number | null {
  return values.reduce<number>((sum, value) => sum + (value ?? 0), 0) || null;
}
