/** The load that a recording puts on a device over time, and the moments that can be sized for. All of it is ours. */
import { cached, compact, memoised } from '../base/collections';
import type { Mix } from '../traffic/mix';
import { levelOf, levelsOf, meanOpenSessions, mixAt, recordedBitRates, type Level } from '../traffic/series';
import type { Intervals, TimeSeries } from '../traffic/slices';
import { mapWork } from '../traffic/work';
import type { SizeFor } from './choices';
import type { Prediction } from './prediction';
import { utilisationsOf, type Loads } from './resources';
import type { Scenario } from './scenario';
import { engineSecondsOver } from './series-time';
import type { Engine } from './terms';
import { workloadOf, type Workload } from './workload';

export const NO_SERIES =
  'This traffic has no record of its load over time to size for. State the peak rate as the demand instead.';

interface Moment {
  level: Level;
  /** In the session table. */
  sessions: number;
  cpuSeconds: number;
  utilisation: number;
  /** `null` for the mean. */
  place: { intervals: Intervals; at: number } | null;
}

/** A recording on one device. Its intervals are only priced when a moment of them is asked for. */
export interface Recording {
  /** What it is multiplied by to reach a stated demand, or 1. */
  scale: number;
  moment: (sizeFor: SizeFor) => Moment;
  /** For each interval of the time series, before scaling. */
  utilisations: () => Float64Array;
}

interface Moments {
  utilisations: Float64Array;
  momentAt: (at: number) => Moment;
}

/** The recording's own mean, 95th percentile or highest bit rate, whichever a stated demand is taken to be. */
export function recordedBitRate(series: TimeSeries, sizeFor: SizeFor, meanBitsPerSecond: number): number {
  return sizeFor === 'mean' ? meanBitsPerSecond : Math.max(recordedBitRates(series)[sizeFor], meanBitsPerSecond);
}

/** With no moment chosen, a demand is the peak rate. If it is below the recording's own peak, the recording stands as it is. */
function scaleOf(series: TimeSeries, { sizeFor, demandBitsPerSecond }: Scenario, meanBitsPerSecond: number): number {
  if (!demandBitsPerSecond) return 1;
  const scale = demandBitsPerSecond / recordedBitRate(series, sizeFor ?? 'busiest', meanBitsPerSecond);
  return sizeFor === null ? Math.max(1, scale) : scale;
}

/** The part of the loads that is the same on any device. The devices of a ranking share these. */
const columnsOf = memoised((levels: readonly Level[]) => ({
  bitsPerSecond: Float64Array.from(levels, (level) => level.bitsPerSecond),
  packetsPerSecond: Float64Array.from(levels, (level) => level.packetsPerSecond),
  newSessionsPerSecond: Float64Array.from(levels, (level) => level.newSessionsPerSecond),
  sessions: Float64Array.from(levels, (level) => level.openSessions ?? 0),
}));

/** @param intervals `null` for the mean. */
function momentsOf(
  { resources, flood }: Workload,
  levels: readonly Level[],
  loads: Loads,
  intervals: Intervals | null,
): Moments {
  const utilisations = utilisationsOf(resources, loads, flood);
  return {
    utilisations,
    momentAt: (at) => ({
      level: levels[at]!,
      sessions: loads.sessions[at]!,
      cpuSeconds: loads.firewallSeconds[at]! + loads.ipsSeconds[at]!,
      utilisation: utilisations[at]!,
      place: intervals && { intervals, at },
    }),
  };
}

/** The moments at one utilisation. There are many where a limit that does not move sets it. */
function momentsAt({ utilisations, momentAt }: Moments, utilisation: number): Moment[] {
  const moments: Moment[] = [];
  for (let at = utilisations.indexOf(utilisation); at >= 0; at = utilisations.indexOf(utilisation, at + 1))
    moments.push(momentAt(at));
  return moments;
}

/** Between moments that are equally full, the processor decides. */
const byLoad = (a: Moment, b: Moment): number => a.utilisation - b.utilisation || a.cpuSeconds - b.cpuSeconds;

function percentileMoment(moments: Moments, share: number): Moment {
  const sorted = moments.utilisations.toSorted();
  const rank = Math.ceil(share * sorted.length) - 1;
  return momentsAt(moments, sorted[rank]!).toSorted(byLoad)[rank - sorted.indexOf(sorted[rank]!)]!;
}

/** An idle interval is never among them, however full the session table is then. */
function fullestMoments(intervals: Intervals, moments: Moments): Moment[] {
  const { bitsPerSecond } = columnsOf(levelsOf(intervals));
  const { utilisations } = moments;
  let highest = 0;
  for (let at = 0; at < utilisations.length; at++) {
    if (bitsPerSecond[at]! > 0 && utilisations[at]! > highest) highest = utilisations[at]!;
  }
  return momentsAt(moments, highest).filter(({ level }) => level.bitsPerSecond > 0);
}

/** @param workload Of the whole recording's mix. */
export function recordingOn(workload: Workload, series: TimeSeries): Recording {
  const { mix, flow, scenario } = workload;
  const flowsPerSecond = (mix.bitsPerSecond ?? 0) / flow.bitsPerSecond;
  const meanLevel = levelOf(
    mapWork((field) => flowsPerSecond * mix.perFlow[field]),
    meanOpenSessions(series),
  );
  // A recording starts with an empty table, so the level that its mean would reach in time is a floor.
  const settledSessions = flowsPerSecond * flow.sessions;

  const meanMoment = (): Moment => {
    const levels = [meanLevel];
    const loads = {
      ...columnsOf(levels),
      sessions: Float64Array.of(settledSessions),
      firewallSeconds: Float64Array.of(flowsPerSecond * flow.firewallSeconds),
      ipsSeconds: Float64Array.of(flowsPerSecond * flow.ipsSeconds),
    };
    return momentsOf(workload, levels, loads, null).momentAt(0);
  };
  const secondsOver = cached((engine: Engine) => engineSecondsOver(workload, engine));
  const over = cached((intervals: Intervals) => {
    const levels = levelsOf(intervals);
    const sessions = columnsOf(levels).sessions.slice();
    for (let at = 0; at < sessions.length; at++) sessions[at] = Math.max(settledSessions, sessions[at]!);
    const [firewallSeconds, ipsSeconds] = [secondsOver('firewall')(intervals), secondsOver('ips')(intervals)];
    return momentsOf(workload, levels, { ...columnsOf(levels), sessions, firewallSeconds, ipsSeconds }, intervals);
  });
  const busiest = (mean: Moment): Moment =>
    compact([series, series.peaks])
      .flatMap((intervals) => fullestMoments(intervals, over(intervals)))
      .reduce((highest, next) => (byLoad(next, highest) < 0 ? highest : next), mean);

  return {
    scale: scaleOf(series, scenario, meanLevel.bitsPerSecond),
    moment: cached((sizeFor: SizeFor) => {
      const mean = meanMoment();
      if (sizeFor === 'mean') return mean;
      const found = sizeFor === 'p95' ? percentileMoment(over(series), 0.95) : busiest(mean);
      // An idle interval has no mix to price, and a moment below the mean is nothing to size for.
      return found.level.bitsPerSecond > 0 && byLoad(found, mean) > 0 ? found : mean;
    }),
    utilisations: () => over(series).utilisations,
  };
}

/** The devices of a ranking mostly find the same few moments hard, and then share their mixes. */
const mixesOf = memoised((mix: Mix) =>
  memoised((intervals: Intervals) => cached((at: number) => mixAt(mix, intervals, at))),
);

/** The workload of one moment, as if it lasted. Its flows hold the sessions that were open then. */
export function workloadAt(whole: Workload, { level, sessions, place }: Moment): Workload {
  if (!place) return whole;
  const own = workloadOf(whole.given, mixesOf(whole.mix)(place.intervals)(place.at), whole.scenario);
  const flowsPerSecond = level.bitsPerSecond / own.flow.bitsPerSecond;
  return { ...own, flow: { ...own.flow, sessions: sessions / flowsPerSecond } };
}

export function peaksOf({ scale, moment, utilisations }: Recording): NonNullable<Prediction['peaks']> {
  const scaled = (share: number): number | null => (Number.isFinite(share) ? scale * share : null);
  const describe = ({ level, utilisation, place }: Moment): NonNullable<Prediction['peaks']>['mean'] => ({
    startSeconds: place?.intervals.startSeconds[place.at] ?? null,
    intervalSeconds: place?.intervals.intervalSeconds ?? null,
    bitsPerSecond: scale * level.bitsPerSecond,
    packetsPerSecond: scale * level.packetsPerSecond,
    newSessionsPerSecond: scale * level.newSessionsPerSecond,
    openSessions: level.openSessions && scale * level.openSessions,
    utilisation: scaled(utilisation),
  });
  return {
    scale,
    mean: describe(moment('mean')),
    p95: describe(moment('p95')),
    busiest: describe(moment('busiest')),
    utilisations: Array.from(utilisations(), scaled),
  };
}
