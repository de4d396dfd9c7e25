/** Reads a date as people write it, wherever the spelling leaves no doubt. */
import { InputError, quote } from '../base/errors';
import { MONTHS } from '../base/format';

const TIME_OF_DAY = /[ t]\d{1,2}:\d\d.*$/;

/** `null` when the calendar has no such day. */
function isoDate(year: number, month: number, day: number): string | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : null;
}

/** The month's number, from three or more letters of its English name. NaN for any other word. */
export function monthNamed(word: string): number {
  return word.length < 3
    ? NaN
    : MONTHS.findIndex((month) => month.toLowerCase().startsWith(word.toLowerCase())) + 1 || NaN;
}

/** Every date that the text could mean. */
function readingsOf(text: string): (string | null)[] {
  const plain = text.toLowerCase().replace(TIME_OF_DAY, '');
  const spaced = plain.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3').replace(/(?<=\d)(st|nd|rd|th)\b/, '');
  const parts = spaced.split(/[-/., ]+/).filter(Boolean);
  const year = parts.find((part) => /^[12]\d{3}$/.test(part));
  const [first = '', second = ''] = parts.filter((part) => part !== year);
  if (parts.length !== 3 || year === undefined) return [];
  const on = (month: string, day: string): string | null =>
    isoDate(Number(year), /^\d+$/.test(month) ? Number(month) : monthNamed(month), Number(day));
  return parts[0] === year ? [on(first, second)] : [on(second, first), on(first, second)];
}

/** Returns the date in ISO form, like 2026-03-31. */
export function parseDate(text: string): string {
  const [date, other] = new Set(readingsOf(text).filter((reading) => reading !== null));
  if (date === undefined) throw new InputError(`${quote(text)} is not a date. Write it like 2026-03-31.`);
  if (other === undefined) return date;
  throw new InputError(
    `${quote(text)} is ambiguous: the day or the month could come first. Write ${date} or ${other}.`,
  );
}
