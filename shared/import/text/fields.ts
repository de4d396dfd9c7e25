/** Reads the fields of the current record by our names for them, whether it is a row, JSON or key=value pairs. */
import { InputError, quote } from '../../base/errors';
import { provenDecimalMark } from '../../base/quantity';
import { isRecord, type JsonRecord } from './json-records';
import { IncompleteRecord, type TextFile } from './text-file';
import { isTimeOfDay, parseBytes, parseDuration, parsePackets, parseTime } from './values';

/** What a format calls each field. The first spelling that a record has is taken. */
export type Spellings<Name extends string> = Partial<Record<Name, readonly string[]>>;

const NO_VALUE = new Set(['', '-', '(empty)', 'n/a', 'N/A', 'NA', 'null', 'NULL', 'NaN']);
const DAY_SECONDS = 86_400;

export abstract class Fields<Name extends string> {
  /** Whether a comma in a number may be its decimal mark. */
  hasDecimalCommas = true;
  /** For each of "." and ",": a count in which it was read as grouping, and one in which it is the decimal mark. */
  private readonly grouped = new Map<string, string>();
  private readonly fractional = new Map<string, string>();

  constructor(readonly file: TextFile) {}

  /** The field's name as the file spells it. */
  abstract label(name: Name): string;
  protected abstract raw(name: Name): string | undefined;

  text(name: Name): string | null {
    const text = this.raw(name);
    return text === undefined || NO_VALUE.has(text) ? null : text;
  }

  read<T>(name: Name, parse: (text: string) => T): T | null {
    const text = this.text(name);
    try {
      return text === null ? null : parse(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError({ column: this.label(name), message: error.message });
    }
  }

  /** Returns the value, or throws if it is missing. */
  need<T>(name: Name, value: T | null): T {
    if (value === null) throw new IncompleteRecord({ column: this.label(name), message: 'This value is missing.' });
    return value;
  }

  packets(name: Name): number | null {
    return this.read(name, (text) => this.noteCount(text, parsePackets(text)));
  }

  bytes(name: Name): number | null {
    return this.read(name, (text) => this.noteCount(text, parseBytes(text)));
  }

  /** In seconds. `unit` is the seconds in one of a bare number. */
  duration(name: Name, unit = 1): number | null {
    return this.read(name, (text) => parseDuration(this.unambiguous(text, unit), unit));
  }

  /** A time of day is put on the day that lies nearest to the last one, so that a recording may pass midnight. */
  time(name: Name, secondsOf?: (bare: number) => number): number | null {
    return this.read(name, (text) => {
      const seconds = parseTime(this.unambiguous(text, 1), secondsOf);
      if (!isTimeOfDay(text)) return seconds;
      const days = Math.round((this.file.lastTimeOfDay - seconds) / DAY_SECONDS) || 0;
      return (this.file.lastTimeOfDay = seconds + days * DAY_SECONDS);
    });
  }

  /**
   * Refuses a number that could be 1.234 or 1234. In seconds, "1.234" is a decimal, and so is "1,234" where commas do
   * not separate cells. In any other unit both are ambiguous.
   */
  private unambiguous(text: string, unit: number): string {
    const mark = /^[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
    if (mark === undefined || (unit === 1 && (mark === '.' || this.hasDecimalCommas))) return text;
    throw new InputError(`${quote(text)} is ambiguous: "${mark}" could be a decimal mark or a thousands separator.`);
  }

  private noteCount(text: string, count: number): number {
    if ((text.includes('.') || text.includes(',')) && !text.endsWith('iB')) this.checkMarks(text);
    if (count >= 1000 && /\d\s?[kmgt]|e\+/i.test(text)) this.file.isRounded = true;
    return count;
  }

  /**
   * A count of "12.000" is read as 12,000. That must be wrong if another is "1500.000", so the file is then refused.
   */
  private checkMarks(text: string): void {
    const proven = provenDecimalMark(text);
    const mark = proven ?? (text.includes('.') ? '.' : ',');
    (proven ? this.fractional : this.grouped).set(mark, text);
    const [grouped, fractional] = [this.grouped.get(mark), this.fractional.get(mark)];
    if (grouped === undefined || fractional === undefined) return;
    throw new InputError(
      `${quote(grouped)} is ambiguous: "${mark}" could be a thousands separator, but is the decimal mark in ${quote(fractional)}. Export whole numbers.`,
    );
  }
}

function valueAt(record: JsonRecord, key: string): unknown {
  const value = record[key];
  const dot = value === undefined ? key.indexOf('.') : -1;
  const inner = dot > 0 ? record[key.slice(0, dot)] : undefined;
  return isRecord(inner) ? inner[key.slice(dot + 1)] : value;
}

/** The fields of an object. A spelling such as "flow.start" is either a key itself, or a key within a key. */
export class RecordFields<Name extends string> extends Fields<Name> {
  private record: JsonRecord = {};

  constructor(
    file: TextFile,
    private readonly spellings: Spellings<Name>,
  ) {
    super(file);
  }

  of(record: JsonRecord): this {
    this.record = record;
    return this;
  }

  label(name: Name): string {
    const keys = this.spellings[name] ?? [];
    return keys.find((key) => valueAt(this.record, key) !== undefined) ?? keys[0] ?? name;
  }

  protected raw(name: Name): string | undefined {
    for (const key of this.spellings[name] ?? []) {
      const value = valueAt(this.record, key);
      if (typeof value === 'string') return value.trim();
      if (typeof value === 'number') return String(value);
      if (value !== undefined && value !== null) return JSON.stringify(value);
    }
    return undefined;
  }
}
