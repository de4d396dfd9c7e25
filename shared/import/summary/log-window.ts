/**
 * The time that a log covers. Sessions are logged when they end, so counting from the earliest start would let one old
 * session stretch an hour's log over days, and its rates would come out far too low. The thresholds are our own.
 */
import type { Span } from '../flows/time-series';
import type { Flow } from './flow-record';

/** Too few records say nothing about where a log begins. */
const MIN_RECORDS = 20;
const BIN_SECONDS = 10;
const MAX_BINS = 300_000;
/** The edges of a log are left out where records are this many times sparser than in its middle nine tenths. */
const SPARSENESS = 50;
const EDGE_SHARE = 0.05;

interface Bin extends Span {
  records: number;
}

/** Counts times into bins, in bounded memory and in any order. */
class Histogram {
  private readonly bins = new Map<number, Bin>();

  add(seconds: number): void {
    const index = Math.floor(seconds / BIN_SECONDS);
    const bin = this.bins.get(index) ?? { fromSeconds: seconds, toSeconds: seconds, records: 0 };
    bin.fromSeconds = Math.min(bin.fromSeconds, seconds);
    bin.toSeconds = Math.max(bin.toSeconds, seconds);
    if (bin.records++ === 0 && this.bins.size < MAX_BINS) this.bins.set(index, bin);
  }

  get isComplete(): boolean {
    return this.bins.size < MAX_BINS;
  }

  sorted(): Bin[] {
    return [...this.bins.values()].toSorted((a, b) => a.fromSeconds - b.fromSeconds);
  }
}

/** The leading bins that hold the first `records` records. */
function upTo(bins: readonly Bin[], records: number): Bin[] {
  let passed = 0;
  return bins.slice(0, bins.findIndex((bin) => (passed += bin.records) > records) + 1);
}

/** The time at which records become dense, given the bins at one edge of the log from the outside in. */
function denseFrom(edge: readonly Bin[], side: keyof Span, usualGapSeconds: number): number {
  const outermost = edge[0]?.[side] ?? NaN;
  let best = { seconds: outermost, gain: 0 };
  let passed = 0;
  for (const bin of edge) {
    const gain = Math.abs(bin[side] - outermost) - SPARSENESS * usualGapSeconds * passed;
    if (gain > best.gain) best = { seconds: bin[side], gain };
    passed += bin.records;
  }
  return best.seconds;
}

export class LogWindow {
  /** From the first start to the last end. */
  readonly whole: Span = { fromSeconds: Infinity, toSeconds: -Infinity };
  latestStartSeconds = -Infinity;
  earliestEndSeconds = Infinity;
  private records = 0;
  private hasLogTimes = true;
  private readonly starts = new Histogram();
  private readonly logged = new Histogram();

  add({ startSeconds, endSeconds, loggedSeconds }: Pick<Flow, 'startSeconds' | 'endSeconds' | 'loggedSeconds'>): void {
    if (Number.isNaN(startSeconds)) return;
    const { whole } = this;
    whole.fromSeconds = Math.min(whole.fromSeconds, startSeconds);
    whole.toSeconds = Math.max(whole.toSeconds, endSeconds);
    this.latestStartSeconds = Math.max(this.latestStartSeconds, startSeconds);
    this.earliestEndSeconds = Math.min(this.earliestEndSeconds, endSeconds);
    this.records += 1;
    this.hasLogTimes &&= loggedSeconds !== undefined;
    this.starts.add(startSeconds);
    this.logged.add(loggedSeconds ?? endSeconds);
  }

  /** From the first record logged to the last, or `whole` where that is much the same. */
  span(): Span {
    const { whole, records } = this;
    if (records < MIN_RECORDS || !this.logged.isComplete) return whole;
    const bins = this.logged.sorted();
    const [early, late] = [upTo(bins, EDGE_SHARE * records), upTo(bins.toReversed(), EDGE_SHARE * records)];
    const middleSeconds = (late.at(-1)?.toSeconds ?? NaN) - (early.at(-1)?.fromSeconds ?? NaN);
    const usualGapSeconds = middleSeconds / records;
    const firstLogged = denseFrom(early, 'fromSeconds', usualGapSeconds);
    const toSeconds = denseFrom(late, 'toSeconds', usualGapSeconds);
    // If most flows began before any was logged, as in a test of long transfers, the log starts with the flows.
    const medianStart = upTo(this.starts.sorted(), records / 2).at(-1)?.fromSeconds ?? firstLogged;
    const fromSeconds =
      this.hasLogTimes && middleSeconds >= BIN_SECONDS ? firstLogged : Math.min(firstLogged, medianStart);
    const seconds = toSeconds - fromSeconds;
    const difference = Math.abs(whole.toSeconds - whole.fromSeconds - seconds);
    return seconds > 0 && difference > Math.max(BIN_SECONDS, EDGE_SHARE * seconds) ? { fromSeconds, toSeconds } : whole;
  }
}
