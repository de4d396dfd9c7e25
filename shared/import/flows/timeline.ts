/** Work by class and second, in bounded memory, taken in any order. Only seconds in which something happens are held. */
import { FLOW_CLASSES } from './flow-classes';
import { WORK, WORK_FIELDS, type Session } from './session';

/** A slice has a lane for each class and kind of work, and then one for the change in open sessions. */
export const WORK_LANES = FLOW_CLASSES.length * WORK_FIELDS;
export const OPENED_LANE = WORK_LANES;

/** Nine hours of seconds, in 22 MB. Past that, slices double in length. */
const MAX_SLICES = 1 << 15;
/** Work that takes less time than this is put at one instant, as its rate would swamp the others in a sum. */
const INSTANT_SECONDS = 1e-3;

type Slices = Map<number, Float64Array>;

function sliceIn(slices: Slices, index: number): Float64Array {
  let slice = slices.get(index);
  if (!slice) slices.set(index, (slice = new Float64Array(WORK_LANES + 1)));
  return slice;
}

export class Timeline {
  /** The work of a slice is its amounts, plus the sum of the rate changes so far × the step. */
  amounts: Slices = new Map();
  rateChanges: Slices = new Map();
  /** Takes the work that has no time. */
  private readonly nowhere: Float64Array = new Float64Array(WORK_LANES + 1);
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

  /** The amounts of the slice that holds this time, to add to before the next call. Fast while time moves on slowly. */
  at(seconds: number): Float64Array {
    return seconds >= this.currentFrom && seconds < this.currentTo ? this.current : this.moveTo(seconds);
  }

  /** Its first packets, and its stay in the session table, which lasts `waitSeconds` past its last packet. */
  addSession({ classId, flows, work, startSeconds, endSeconds }: Session, waitSeconds: number): void {
    const opening = this.amountsAt(startSeconds);
    opening[classId * WORK_FIELDS + WORK.firstPackets]! += work[WORK.firstPackets]!;
    opening[OPENED_LANE]! += flows;
    this.amountsAt(endSeconds + waitSeconds)[OPENED_LANE]! -= flows;
  }

  /** Spreads the rest of a session's work evenly over its life, for a source that tells no more than that. */
  spread({ classId, work, startSeconds, endSeconds }: Session): void {
    const seconds = endSeconds - startSeconds;
    const lane = classId * WORK_FIELDS;
    if (seconds >= INSTANT_SECONDS) {
      this.changeRates(startSeconds, lane + 1, work.subarray(1), 1 / seconds);
      this.changeRates(endSeconds, lane + 1, work.subarray(1), -1 / seconds);
      return;
    }
    const slice = this.amountsAt(startSeconds);
    for (let field = 1; field < WORK_FIELDS; field++) slice[lane + field]! += work[field]!;
  }

  /** The same work in longer slices. */
  coarsened(factor: number): Timeline {
    const coarse = new Timeline(this.originSeconds, this.stepSeconds * factor);
    for (const [index, slice] of this.amounts) {
      const merged = sliceIn(coarse.amounts, Math.floor(index / factor));
      for (let lane = 0; lane < slice.length; lane++) merged[lane]! += slice[lane]!;
    }
    for (const [index, changes] of this.rateChanges) {
      const merged = Math.floor(index / factor);
      coarse.changeRatesIn(merged, (index - merged * factor) * this.stepSeconds, 0, changes, 1);
    }
    return coarse;
  }

  private changeRates(seconds: number, lane: number, amounts: Float64Array, scale: number): void {
    // This may lengthen the step.
    this.amountsAt(seconds);
    const index = this.indexOf(seconds);
    this.changeRatesIn(index, seconds - this.startOf(index), lane, amounts, scale);
  }

  /** A change holds from its slice's start, so what that adds before it is due comes off the slice's amounts. */
  private changeRatesIn(index: number, lateSeconds: number, lane: number, amounts: Float64Array, scale: number): void {
    const slice = sliceIn(this.amounts, index);
    const changes = sliceIn(this.rateChanges, index);
    for (let at = 0; at < amounts.length; at++) {
      changes[lane + at]! += amounts[at]! * scale;
      slice[lane + at]! -= amounts[at]! * scale * lateSeconds;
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
