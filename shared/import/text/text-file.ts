/** A text file that is read once, as a stream of lines or of JSON records. */
import type { Answers } from '../../base/ambiguity';
import { InputError, type Problem } from '../../base/errors';
import { formatNumber } from '../../base/format';
import { LIMITS } from '../../base/limits';
import { encodingOf, withoutMarks } from '../../tables/text';
import type { Chunks } from '../chunks';

/** A record that lacks its end. As the last thing in a file it is a cut, and anywhere else a fault. */
export class IncompleteRecord extends InputError {}

const LINE_END = /\r{0,2}\n|\r/;
const HEAD_LINES = 200;

/** What copying from a terminal or a web page leaves: colour codes, a pager's prompt and no-break spaces. */
// oxlint-disable-next-line no-control-regex -- Escape and backspace are what a terminal leaves.
const STYLING = /\u001b\[[\d;]*[A-Za-z]|<--- More --->|--More--|[\u00a0\b]/g;

export function withoutStyling(text: string): string {
  return text.replace(STYLING, (found) => (found.startsWith('\u001b') ? '' : ' '));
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
  /** Whether a count was printed with a prefix such as k or M. */
  isRounded = false;
  /** While reading a last line that has no line end, and so may have been cut. */
  isAtOpenEnd = false;
  /** The last row so far that held anything. */
  lastRow = 0;
  /** In seconds from the import's first midnight. NaN while it has had no time of day. */
  lastTimeOfDay = NaN;
  private readonly encoding: string;

  constructor(
    start: Uint8Array,
    private readonly chunks: Chunks,
    readonly answers: Answers,
  ) {
    this.encoding = encodingOf(start);
    this.head = withoutStyling(withoutMarks(new TextDecoder(this.encoding).decode(start)));
    this.headLines = this.head.split(LINE_END, HEAD_LINES);
  }

  /** A byte that the encoding lacks becomes U+FFFD. Every field that matters in a summary is ASCII. */
  async *pieces(): AsyncIterable<string> {
    const decoder = new TextDecoder(this.encoding);
    for await (const chunk of this.chunks) yield withoutMarks(decoder.decode(chunk, { stream: true }));
  }

  /** Leaves out empty lines. Rows count from 1, and a fault gets its row. */
  async eachLine(take: (line: string, row: number) => void): Promise<void> {
    let row = 0;
    let rest = '';
    const takeAll = (lines: readonly string[]): void => {
      for (const given of lines) {
        const line = withoutStyling(given);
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
    this.isAtOpenEnd = true;
    takeAll([last]);
  }

  /** Runs the reading of one record. */
  atRow(row: number, read: () => void): void {
    this.lastRow = row;
    try {
      read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (this.isAtOpenEnd && error instanceof IncompleteRecord) this.cutRow = row;
      else throw new InputError(error.problems.map((problem): Problem => ({ row, ...problem })));
    }
  }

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
