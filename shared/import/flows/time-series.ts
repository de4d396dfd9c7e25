/** Turns a timeline into the bounded time series that a profile keeps. */
import { LIMITS } from '../../base/limits';
import type { Intervals, TimeSeries } from '../../traffic/slices';
import { FLOW_CLASSES } from './flow-classes';
import { pickPeaks } from './peak-picking';
import { byWorkField, WORK_FIELDS } from './session';
import type { TalliedClass } from './tally';
import { OPENED_LANE, WORK_LANES, type Timeline } from './timeline';

export interface Span {
  fromSeconds: number;
  toSeconds: number;
}

interface Slice {
  startSeconds: number;
  /** By lane, per second. */
  rates: Float64Array;
  openSessions: number;
}

/** With less than this there is no second to compare the first with. */
const MIN_SECONDS = 2;
/** What is left where a rate was added and taken away again. */
const ROUNDING_RESIDUE = 1e-5;

/**
 * The slices within the span. Work before it, from sessions that were already old when a log began, is spread over the
 * span, where it stands for the sessions that were still running, and so unlogged, at the end.
 */
function slicesOf(timeline: Timeline, span: Span, indices: Iterable<number>, shortestSeconds: number): Slice[] {
  const { amounts, rateChanges, stepSeconds } = timeline;
  const first = timeline.indexOf(span.fromSeconds);
  const last = timeline.indexOf(span.toSeconds);
  const running = new Float64Array(WORK_LANES);
  const earlier = new Float64Array(WORK_LANES);
  const slices: Slice[] = [];
  let openSessions = 0;
  for (const index of [...new Set(indices)].filter((at) => at <= last).toSorted((a, b) => a - b)) {
    const own = amounts.get(index);
    const changes = rateChanges.get(index);
    openSessions += own?.[OPENED_LANE] ?? 0;
    const from = Math.max(span.fromSeconds, timeline.startOf(index));
    const seconds = Math.max(shortestSeconds, Math.min(span.toSeconds, timeline.startOf(index + 1)) - from);
    const rates = running.map((rate, lane) => {
      const change = changes?.[lane] ?? 0;
      const amount = own?.[lane] ?? 0;
      running[lane] = rate + change;
      if (index < first) earlier[lane]! += amount + change * (first - index) * stepSeconds;
      const total =
        (amount + (rate + change) * stepSeconds) / seconds + earlier[lane]! / (span.toSeconds - span.fromSeconds);
      return total < ROUNDING_RESIDUE ? 0 : total;
    });
    if (index >= first)
      slices.push({ startSeconds: from - span.fromSeconds, rates, openSessions: Math.max(0, openSessions) });
  }
  return slices;
}

/** A flow's first packets may be counted before its payload tells its class, in a class that ends up with no flows. */
function laneOwners(classes: readonly TalliedClass[]): (TalliedClass | undefined)[] {
  return FLOW_CLASSES.map(
    ({ transport }, classId) =>
      classes.find((entry) => entry.classId === classId) ?? classes.find((entry) => entry.transport === transport),
  );
}

function intervalsOf(
  slices: readonly Slice[],
  intervalSeconds: number,
  { classes, hasOpenSessions }: SeriesOptions,
): Intervals {
  const owners = laneOwners(classes);
  return {
    intervalSeconds,
    startSeconds: slices.map(({ startSeconds }) => Number(startSeconds.toFixed(6))),
    classes: classes.map((entry) => {
      const classIds = owners.flatMap((owner, classId) => (owner === entry ? [classId] : []));
      const column = (field: number): number[] =>
        slices.map(({ rates }) => classIds.reduce((sum, classId) => sum + rates[classId * WORK_FIELDS + field]!, 0));
      return {
        name: entry.name,
        transport: entry.transport,
        workPerSecond: byWorkField(column),
      };
    }),
    openSessions: hasOpenSessions ? slices.map(({ openSessions }) => openSessions) : null,
  };
}

interface SeriesOptions {
  classes: readonly TalliedClass[];
  hasOpenSessions: boolean;
  origin: TimeSeries['origin'];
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
