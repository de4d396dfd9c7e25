/** Turns a timeline into the bounded time series that a profile keeps. */
import { maxBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import type { Intervals, TimeSeries } from '../../traffic/slices';
import { FLOW_CLASSES } from './protocols';
import { byWorkField, WORK, WORK_FIELDS } from './session';
import type { TalliedClass } from './session-tally';
import { OPEN_SESSIONS_COLUMN, WORK_COLUMNS, type Timeline } from './timeline';

export interface Span {
  fromSeconds: number;
  toSeconds: number;
}

interface SeriesOptions {
  classes: readonly TalliedClass[];
  hasOpenSessions: boolean;
  origin: TimeSeries['origin'];
}

interface Slice {
  startSeconds: number;
  /** Work per second, in the timeline's columns. */
  rates: Float64Array;
  openSessions: number;
}

/** A shorter recording has no time series, since it takes two seconds to compare. */
const MIN_SECONDS = 2;
/** Below this, a rate is only the rounding error left by adding a rate and taking it away again. */
const ROUNDING_RESIDUE = 1e-5;

/**
 * The slices within the span. A log holds sessions that began before it, and lacks those still running at its end. So
 * work from before the span is spread evenly over it, to stand for those.
 */
function slicesOf(timeline: Timeline, span: Span, indices: Iterable<number>, shortestSeconds: number): Slice[] {
  const { amounts, rateChanges, stepSeconds } = timeline;
  const first = timeline.indexOf(span.fromSeconds);
  const last = timeline.indexOf(span.toSeconds);
  const spanSeconds = span.toSeconds - span.fromSeconds;
  const running = new Float64Array(WORK_COLUMNS);
  const earlier = new Float64Array(WORK_COLUMNS);
  const slices: Slice[] = [];
  let openSessions = 0;
  for (const index of [...new Set(indices)].filter((at) => at <= last).toSorted((a, b) => a - b)) {
    const own = amounts.get(index);
    const changes = rateChanges.get(index);
    openSessions += own?.[OPEN_SESSIONS_COLUMN] ?? 0;
    const from = Math.max(span.fromSeconds, timeline.startOf(index));
    const seconds = Math.max(shortestSeconds, Math.min(span.toSeconds, timeline.startOf(index + 1)) - from);
    const rates = new Float64Array(WORK_COLUMNS);
    for (let column = 0; column < rates.length; column++) {
      const change = changes?.[column] ?? 0;
      const amount = own?.[column] ?? 0;
      running[column]! += change;
      if (index < first) earlier[column]! += amount + change * (first - index) * stepSeconds;
      const rate = (amount + running[column]! * stepSeconds) / seconds + earlier[column]! / spanSeconds;
      rates[column] = rate < ROUNDING_RESIDUE ? 0 : rate;
    }
    if (index >= first)
      slices.push({ startSeconds: from - span.fromSeconds, rates, openSessions: Math.max(0, openSessions) });
  }
  return slices;
}

/**
 * For each class id, the profile's class that takes its work. Packets are counted before a payload shows their flow's
 * class, so a class may have work but no flows. Its work goes to the largest class of the same transport.
 */
function classesById(classes: readonly TalliedClass[]): (TalliedClass | undefined)[] {
  return FLOW_CLASSES.map(
    ({ transport }, classId) =>
      classes.find((entry) => entry.classId === classId) ?? classes.find((entry) => entry.transport === transport),
  );
}

/** Each slice's rate of one kind of work, summed over some classes. */
function ratesOf(slices: readonly Slice[], classIds: readonly number[], field: number): number[] {
  const columns = classIds.map((classId) => classId * WORK_FIELDS + field);
  return slices.map(({ rates }) => columns.reduce((sum, column) => sum + rates[column]!, 0));
}

/** The slices as a profile stores them: an array for each class and kind of work. */
function intervalsOf(
  slices: readonly Slice[],
  intervalSeconds: number,
  { classes, hasOpenSessions }: SeriesOptions,
): Intervals {
  const byId = classesById(classes);
  return {
    intervalSeconds,
    startSeconds: slices.map(({ startSeconds }) => Number(startSeconds.toFixed(6))),
    classes: classes.map((entry) => {
      const classIds = byId.flatMap((owner, classId) => (owner === entry ? [classId] : []));
      return {
        name: entry.name,
        transport: entry.transport,
        workPerSecond: byWorkField((field) => ratesOf(slices, classIds, field)),
      };
    }),
    openSessions: hasOpenSessions ? slices.map(({ openSessions }) => openSessions) : null,
  };
}

const WEIGHTS = [0, 0.1, 0.3, 1];
const MEASURES = [WORK.firstPackets, WORK.controlPackets, WORK.dataPackets, WORK.frameBytes];

/** One value for each slice, as a share of the highest. */
function sharesOfPeak(slices: readonly Slice[], classIds: readonly number[], field: number): Float64Array {
  const values = Float64Array.from(ratesOf(slices, classIds, field));
  const highest = values.reduce((most, value) => Math.max(most, value), 0);
  return highest > 0 ? values.map((value) => value / highest) : values;
}

function costliest(measures: readonly Float64Array[], weights: readonly number[]): number {
  let best = 0;
  let bestCost = 0;
  for (let at = 0; at < measures[0]!.length; at++) {
    let cost = 0;
    for (let term = 0; term < weights.length; term++) cost += weights[term]! * measures[term]![at]!;
    if (cost > bestCost) [best, bestCost] = [at, cost];
  }
  return best;
}

/**
 * A long recording keeps only averages, plus the slices that could be the busiest. The device is not known yet, so this
 * picks the costliest slices under many weightings of sessions, packets and bytes. They stay in time order.
 */
function pickPeaks(slices: readonly Slice[]): Slice[] {
  if (slices.length === 0) return [];
  const classIds = FLOW_CLASSES.map((_, classId) => classId);
  const totals = MEASURES.map((field) => sharesOfPeak(slices, classIds, field));
  const weightings = MEASURES.reduce<number[][]>(
    (partial) => partial.flatMap((weights) => WEIGHTS.map((weight) => [...weights, weight])),
    [[]],
  ).filter((weights) => weights.includes(1));
  const picked = new Set([
    ...weightings.map((weights) => costliest(totals, weights)),
    ...classIds.flatMap((classId) => MEASURES.map((field) => costliest([sharesOfPeak(slices, [classId], field)], [1]))),
  ]);
  const fullest = maxBy(slices, ({ openSessions }) => openSessions);
  return slices.filter((slice, at) => picked.has(at) || slice === fullest);
}

export function timeSeriesOf(timeline: Timeline, span: Span, options: SeriesOptions): TimeSeries | null {
  if (!(span.toSeconds - span.fromSeconds >= MIN_SECONDS) || options.classes.length === 0) return null;
  const { stepSeconds } = timeline;
  const countAt = (factor: number): number =>
    Math.floor(timeline.indexOf(span.toSeconds) / factor) - Math.floor(timeline.indexOf(span.fromSeconds) / factor) + 1;
  let factor = 1;
  while (countAt(factor) > LIMITS.seriesIntervals) factor *= 2;

  const coarse = factor === 1 ? timeline : timeline.coarsened(factor);
  const every = Array.from({ length: countAt(factor) }, (_, at) => coarse.indexOf(span.fromSeconds) + at);
  const whole = slicesOf(coarse, span, [...coarse.amounts.keys(), ...every], stepSeconds);
  const peaks = factor === 1 ? [] : pickPeaks(slicesOf(timeline, span, timeline.amounts.keys(), stepSeconds));
  return {
    origin: options.origin,
    ...intervalsOf(whole, coarse.stepSeconds, options),
    peaks: peaks.length > 0 ? intervalsOf(peaks, stepSeconds, options) : null,
  };
}
