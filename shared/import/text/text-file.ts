/** A text file that is read once, as a stream of lines or of JSON records. */
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Answers } from '../../base/ambiguity';
import { InputError, type Problem } from '../../base/errors';
import { formatNumber } from '../../base/format';
import { LIMITS } from '../../base/limits';
import { withoutFileMarkers } from '../../tables/text';
import type { Chunks } from '../input/chunks';

/** A record that lacks its end. Last in a file, it means that the file was cut short. Anywhere else it is an error. */
export class IncompleteRecord extends InputError {}

const LINE_END = /\r{0,2}\n|\r/;
const HEAD_LINES = 200;

/** What copying from a terminal or a web page leaves: colour codes, a pager's prompt and no-break spaces. */
// oxlint-disable-next-line no-control-regex -- Escape and backspace are what a terminal leaves.
const TERMINAL_CODES = /\u001b\[[\d;]*[A-Za-z]|<--- More --->|--More--|[\u00a0\b]/g;

export function withoutTerminalCodes(text: string): string {
  return text.replace(TERMINAL_CODES, (found) => (found.startsWith('\u001b') ? '' : ' '));
}

export class TextFile {
  /** The start of the file, to recognise it by. */
  readonly head: string;
  readonly headLines: string[];
  /** The row at which it was cut short. */
  cutRow: number | null = null;
  /** Rows that were neither data nor anything that the format is known to print. */
  unreadRows = 0;
  firstUnreadRow = 0;
  /** Whether a count was printed rounded, as in "14 k" or "1.2 M". */
  isRounded = false;
  /** True while reading a last line that has no line end. */
  mayBeCutShort = false;
  /** The last row so far that held anything. */
  lastRow = 0;
  /** The last time of day read, in seconds from the import's first midnight. NaN until there is one. */
  lastTimeOfDay = NaN;
  private readonly encoding: string;

  constructor(
    start: Uint8Array,
    private readonly chunks: Chunks,
    readonly answers: Answers,
  ) {
    this.encoding = getBOMEncoding(start) ?? 'utf-8';
    this.head = withoutTerminalCodes(withoutFileMarkers(new TextDecoder(this.encoding).decode(start)));
    this.headLines = this.head.split(LINE_END, HEAD_LINES);
  }

  /** A byte that the encoding lacks becomes U+FFFD. Every field that matters in a summary is ASCII. */
  async *pieces(): AsyncIterable<string> {
    const decoder = new TextDecoder(this.encoding);
    for await (const chunk of this.chunks) yield withoutFileMarkers(decoder.decode(chunk, { stream: true }));
  }

  /** Calls `take` for each line that is not empty. Rows count from 1. */
  async eachLine(take: (line: string, row: number) => void): Promise<void> {
    let row = 0;
    let rest = '';
    const takeAll = (lines: readonly string[]): void => {
      for (const given of lines) {
        const line = withoutTerminalCodes(given);
        row += 1;
        if (line.trim() !== '') this.atRow(row, () => take(line, row));
      }
    };
    for await (const piece of this.pieces()) {
      if (/[\r\n]/.test(piece)) {
        const text = rest + piece;
        // A carriage return at the very end may be half of a line end.
        const end = text.length - (text.endsWith('\r\r') ? 2 : Number(text.endsWith('\r')));
        const lines = text.slice(0, end).split(text.includes('\r') ? LINE_END : '\n');
        rest = lines.pop() + text.slice(end);
        takeAll(lines);
      } else rest += piece;
      refuseLongRecord(rest.length, row + 1);
    }
    const lines = rest.split(LINE_END);
    const last = lines.pop() ?? '';
    takeAll(lines);
    this.mayBeCutShort = true;
    takeAll([last]);
  }

  /** Runs `read` for one record, and adds the row to any input error that it throws. */
  atRow(row: number, read: () => void): void {
    this.lastRow = row;
    try {
      read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (this.mayBeCutShort && error instanceof IncompleteRecord) this.cutRow = row;
      else throw new InputError(error.problems.map((problem): Problem => ({ row, ...problem })));
    }
  }

  /** Notes a row that could not be read, for a warning. */
  skip(row: number): void {
    this.firstUnreadRow ||= row;
    this.unreadRows += 1;
  }
}

export function refuseLongRecord(characters: number, row: number): void {
  if (characters <= LIMITS.recordCharacters) return;
  throw new InputError({
    row,
    message: `A record is past the limit of ${formatNumber(LIMITS.recordCharacters)} characters.`,
  });
}
