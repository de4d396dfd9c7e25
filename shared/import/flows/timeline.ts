/**
 * Work by class and slice of time, in bounded memory, added in any order. A slice is a second at first. Only slices in
 * which something happens are stored.
 */
import { FLOW_CLASSES } from './protocols';
import { WORK, WORK_FIELDS, type Session } from './session';

/** A slice has a column for each class and kind of work, and then one for the change in open sessions. */
export const WORK_COLUMNS = FLOW_CLASSES.length * WORK_FIELDS;
export const OPEN_SESSIONS_COLUMN = WORK_COLUMNS;

/** Nine hours of seconds, in 22 MB. Past that, slices double in length. */
const MAX_SLICES = 1 << 15;
/** Work that takes less time than this is put at one instant, as its rate would swamp the others in a sum. */
const INSTANT_SECONDS = 1e-3;

type Slices = Map<number, Float64Array>;

function sliceIn(slices: Slices, index: number): Float64Array {
  let slice = slices.get(index);
  if (!slice) slices.set(index, (slice = new Float64Array(WORK_COLUMNS + 1)));
  return slice;
}

export class Timeline {
  /** A slice's work is its amounts, plus the step × the sum of all rate changes up to and including its own. */
  amounts: Slices = new Map();
  rateChanges: Slices = new Map();
  /** Work without a timestamp is added here, and never read. */
  private readonly nowhere: Float64Array = new Float64Array(WORK_COLUMNS + 1);
  private current = this.nowhere;
  private currentFrom = NaN;
  private currentTo = NaN;

  /** @param originSeconds Where slice 0 starts. NaN leaves that to the first time given. */
  constructor(
    public originSeconds = NaN,
    public stepSeconds = 1,
  ) {}

  indexOf(seconds: number): number {
    return Math.floor((seconds - this.originSeconds) / this.stepSeconds);
  }

  startOf(index: number): number {
    return this.originSeconds + index * this.stepSeconds;
  }

  /** The amounts of the slice that holds this time. Add to them before the next call. Repeats of a slice are fast. */
  at(seconds: number): Float64Array {
    return seconds >= this.currentFrom && seconds < this.currentTo ? this.current : this.moveTo(seconds);
  }

  /** Adds a session's first packets, and counts it as open until `waitSeconds` after its last packet. */
  addSession({ classId, flows, work, startSeconds, endSeconds }: Session, waitSeconds: number): void {
    const opening = this.amountsAt(startSeconds);
    opening[classId * WORK_FIELDS + WORK.firstPackets]! += work[WORK.firstPackets]!;
    opening[OPEN_SESSIONS_COLUMN]! += flows;
    this.amountsAt(endSeconds + waitSeconds)[OPEN_SESSIONS_COLUMN]! -= flows;
  }

  /** Spreads the rest of a session's work evenly over its life, for a source that tells no more than that. */
  spread({ classId, work, startSeconds, endSeconds }: Session): void {
    const seconds = endSeconds - startSeconds;
    const column = classId * WORK_FIELDS;
    if (seconds >= INSTANT_SECONDS) {
      this.changeRates(startSeconds, column + 1, work.subarray(1), 1 / seconds);
      this.changeRates(endSeconds, column + 1, work.subarray(1), -1 / seconds);
      return;
    }
    const slice = this.amountsAt(startSeconds);
    for (let field = 1; field < WORK_FIELDS; field++) slice[column + field]! += work[field]!;
  }

  /** The same work in longer slices. */
  coarsened(factor: number): Timeline {
    const coarse = new Timeline(this.originSeconds, this.stepSeconds * factor);
    for (const [index, slice] of this.amounts) {
      const merged = sliceIn(coarse.amounts, Math.floor(index / factor));
      for (let column = 0; column < slice.length; column++) merged[column]! += slice[column]!;
    }
    for (const [index, changes] of this.rateChanges) {
      const merged = Math.floor(index / factor);
      coarse.changeRatesIn(merged, (index - merged * factor) * this.stepSeconds, 0, changes, 1);
    }
    return coarse;
  }

  private changeRates(seconds: number, column: number, amounts: Float64Array, scale: number): void {
    // This may lengthen the step.
    this.amountsAt(seconds);
    const index = this.indexOf(seconds);
    this.changeRatesIn(index, seconds - this.startOf(index), column, amounts, scale);
  }

  /** A rate change counts from its slice's start. One that comes `lateSeconds` after that has the excess taken off. */
  private changeRatesIn(
    index: number,
    lateSeconds: number,
    column: number,
    amounts: Float64Array,
    scale: number,
  ): void {
    const slice = sliceIn(this.amounts, index);
    const changes = sliceIn(this.rateChanges, index);
    for (let at = 0; at < amounts.length; at++) {
      changes[column + at]! += amounts[at]! * scale;
      slice[column + at]! -= amounts[at]! * scale * lateSeconds;
    }
  }

  private moveTo(seconds: number): Float64Array {
    this.current = this.amountsAt(seconds);
    this.currentFrom = this.startOf(this.indexOf(seconds));
    this.currentTo = this.currentFrom + this.stepSeconds;
    return this.current;
  }

  private amountsAt(seconds: number): Float64Array {
    if (!Number.isFinite(seconds)) return this.nowhere;
    if (Number.isNaN(this.originSeconds)) this.originSeconds = seconds;
    while (this.amounts.size > MAX_SLICES) this.doubleStep();
    return sliceIn(this.amounts, this.indexOf(seconds));
  }

  private doubleStep(): void {
    const { amounts, rateChanges, stepSeconds } = this.coarsened(2);
    this.amounts = amounts;
    this.rateChanges = rateChanges;
    this.stepSeconds = stepSeconds;
    this.currentFrom = NaN;
  }
}
