/** Turns a timeline into the bounded time series that a profile keeps. */
import { sumBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import type { Intervals, TimeSeries } from '../../traffic/slices';
import { FLOW_CLASSES } from './protocols';
import { thinned, type Sample } from './sample-seconds';
import { byWorkField, WORK_FIELDS } from './session';
import type { TalliedClass } from './session-tally';
import { inOrder, OPEN_SESSIONS_COLUMN, type Slices, type WorkTable } from './time-slices';
import type { Span, Timeline } from './timeline';

interface SeriesOptions {
  classes: readonly TalliedClass[];
  hasOpenSessions: boolean;
  origin: TimeSeries['origin'];
}

/** A shorter recording has no time series, since it takes two seconds to compare. */
const MIN_SECONDS = 2;
/** Below this, a rate is only the rounding error left by adding a rate and taking it away again. */
const ROUNDING_RESIDUE = 1e-5;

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

/** The intervals as a profile stores them: an array for each class and kind of work. */
function intervalsOf(
  { seconds, columns }: WorkTable,
  intervalSeconds: number,
  { fromSeconds, earlier }: { fromSeconds: number; earlier: ReadonlyMap<number, number> },
  { classes, hasOpenSessions }: SeriesOptions,
): Intervals {
  const byId = classesById(classes);
  const valuesOf = (summed: readonly number[]): number[] =>
    Array.from(seconds, (_, at) =>
      sumBy(summed, (column) => {
        const value = (columns.get(column)?.[at] ?? 0) + (earlier.get(column) ?? 0);
        return value < ROUNDING_RESIDUE ? 0 : value;
      }),
    );
  return {
    intervalSeconds,
    startSeconds: Array.from(seconds, (second) => Number(Math.max(0, second - fromSeconds).toFixed(6))),
    classes: classes.map((entry) => {
      const classIds = byId.flatMap((owner, classId) => (owner === entry ? [classId] : []));
      const workPerSecond = byWorkField((field) => valuesOf(classIds.map((classId) => classId * WORK_FIELDS + field)));
      return { name: entry.name, transport: entry.transport, workPerSecond };
    }),
    openSessions: hasOpenSessions ? valuesOf([OPEN_SESSIONS_COLUMN]) : null,
  };
}

/** The first and the last slice of this length that a span touches. */
function indicesOf({ fromSeconds, toSeconds }: Span, stepSeconds: number): [first: number, last: number] {
  return [Math.floor(fromSeconds / stepSeconds), Math.floor(toSeconds / stepSeconds)];
}

/** Each slice's sampled second. The slices between two that are stored are all alike, so one second stands for them. */
function sampleOf(slices: Slices, span: Span): Sample {
  const { stepSeconds } = slices;
  // The span cuts its first and last slices short, so the sample leaves those out.
  const [first, last] = indicesOf(span, stepSeconds);
  const changing = [...slices.rows.keys()].flatMap((index) => [index, index + 1]);
  const indices = inOrder([first + 1, ...changing.filter((index) => index > first && index < last)]);
  const weights = Array.from(indices, (index, at) => ((indices[at + 1] ?? last) - index) * stepSeconds);
  return { ...slices.table('samples', indices), weights };
}

/** @param shortestSeconds The slices at the span's ends are cut off by it, but count as no shorter than this. */
function meansOf(slices: Slices, span: Span, shortestSeconds: number): WorkTable {
  const { stepSeconds } = slices;
  const [first, last] = indicesOf(span, stepSeconds);
  const means = slices.table(
    'means',
    Float64Array.from({ length: last - first + 1 }, (_, at) => first + at),
  );
  for (const [at, second] of means.seconds.entries()) {
    const seconds = Math.min(span.toSeconds, second + stepSeconds) - Math.max(span.fromSeconds, second);
    for (const [column, values] of means.columns) {
      if (column !== OPEN_SESSIONS_COLUMN) values[at]! *= stepSeconds / Math.max(shortestSeconds, seconds);
    }
  }
  return means;
}

export function timeSeriesOf(timeline: Timeline, covered: Span, options: SeriesOptions): TimeSeries | null {
  const seconds = covered.toSeconds - covered.fromSeconds;
  if (!(seconds >= MIN_SECONDS) || options.classes.length === 0) return null;
  const { slices, peaks } = timeline.finish();
  const { originSeconds } = timeline;
  const span = { fromSeconds: covered.fromSeconds - originSeconds, toSeconds: covered.toSeconds - originSeconds };
  // A log holds sessions that began before it, and lacks those still running at its end. So work from before the span is
  // spread evenly over it, to stand for those.
  const [first, last] = indicesOf(span, slices.stepSeconds);
  const worked = slices.usedColumns().filter((column) => column !== OPEN_SESSIONS_COLUMN);
  const earlier = new Map(worked.map((column) => [column, slices.workBefore(first, column) / seconds]));
  const stored = (table: WorkTable, intervalSeconds = 1): Intervals =>
    intervalsOf(table, intervalSeconds, { ...span, earlier }, options);

  let { stepSeconds } = slices;
  while (indicesOf(span, stepSeconds).reduce((from, to) => to - from) >= LIMITS.seriesIntervals) stepSeconds *= 2;
  if (stepSeconds === 1) {
    // The span leaves out a log's sparse ends, but a burst there, as after an outage, is a peak all the same.
    const outside = peaks.seconds.some((second) => second < first || second > last) ? stored(peaks) : null;
    return { origin: options.origin, ...stored(meansOf(slices, span, 1)), peaks: outside, sample: null };
  }

  const sample = thinned(sampleOf(slices, span), LIMITS.seriesIntervals);
  return {
    origin: options.origin,
    ...stored(meansOf(slices.lengthened(stepSeconds), span, slices.stepSeconds), stepSeconds),
    peaks: peaks.seconds.length > 0 ? stored(peaks) : null,
    sample: sample.weights.every((weight) => weight > 0) ? { ...stored(sample), weights: sample.weights } : null,
  };
}
