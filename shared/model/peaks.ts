/** The load that a recording puts on a device over time, and the moments that can be sized for. All of it is ours. */
import { cached, compact, memoised } from '../base/collections';
import type { Mix } from '../traffic/mix';
import { levelOf, levelsOf, meanOpenSessions, mixAt, recordedBitRates, type Level } from '../traffic/series';
import type { Intervals, TimeSeries } from '../traffic/slices';
import { mapWork } from '../traffic/work';
import type { SizeFor } from './choices';
import type { Prediction } from './prediction';
import { utilisationMeter, type Load } from './resources';
import type { Scenario } from './scenario';
import { engineSecondsOver } from './series-time';
import { workloadOf, type Workload } from './workload';

export const NO_SERIES =
  'This traffic has no record of its load over time to size for. State the peak rate as the demand instead.';

interface Moment {
  /** What was recorded, and what that asks of the device. */
  level: Level;
  load: Load;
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

interface IntervalLoads {
  utilisations: Float64Array;
  momentAt: (at: number) => Moment;
}

const IDLE: Level = { bitsPerSecond: 0, packetsPerSecond: 0, newSessionsPerSecond: 0, openSessions: null };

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

/** Puts each interval's load to the device's resources. */
function loadsOver(intervals: Intervals, workload: Workload, leastSessions: number): IntervalLoads {
  const levels = levelsOf(intervals);
  const firewall = engineSecondsOver(intervals, workload, 'firewall');
  const ips = engineSecondsOver(intervals, workload, 'ips');
  const utilisationOf = utilisationMeter(workload.resources, workload.flood);
  // One object is refilled, as a ranking goes through a million of them.
  const load = { ...workload.flow };
  const loadAt = (at: number): Load => {
    const { bitsPerSecond, packetsPerSecond, newSessionsPerSecond, openSessions } = levels[at] ?? IDLE;
    load.bitsPerSecond = bitsPerSecond;
    load.packetsPerSecond = packetsPerSecond;
    load.newSessionsPerSecond = newSessionsPerSecond;
    load.sessions = Math.max(leastSessions, openSessions ?? 0);
    load.firewallSeconds = firewall[at] ?? 0;
    load.ipsSeconds = ips[at] ?? 0;
    return load;
  };
  const utilisations = new Float64Array(levels.length);
  for (let at = 0; at < levels.length; at++) utilisations[at] = utilisationOf(loadAt(at));
  return {
    utilisations,
    momentAt: (at) => ({
      load: { ...loadAt(at) },
      level: levels[at] ?? IDLE,
      utilisation: utilisations[at] ?? 0,
      place: { intervals, at },
    }),
  };
}

/** The moments at one utilisation. There are many where a limit that does not move sets it. */
function momentsAt({ utilisations, momentAt }: IntervalLoads, utilisation: number): Moment[] {
  const moments: Moment[] = [];
  for (let at = utilisations.indexOf(utilisation); at >= 0; at = utilisations.indexOf(utilisation, at + 1))
    moments.push(momentAt(at));
  return moments;
}

const cpuSecondsOf = ({ load }: Moment): number => load.firewallSeconds + load.ipsSeconds;

/** Between moments that are equally full, the processor decides. */
const byLoad = (a: Moment, b: Moment): number => a.utilisation - b.utilisation || cpuSecondsOf(a) - cpuSecondsOf(b);

function percentileMoment(loads: IntervalLoads, share: number): Moment | undefined {
  const sorted = loads.utilisations.toSorted();
  const rank = Math.ceil(share * sorted.length) - 1;
  const utilisation = sorted[rank] ?? 0;
  return momentsAt(loads, utilisation).toSorted(byLoad)[rank - sorted.indexOf(utilisation)];
}

/** An idle interval is never among them, however full the session table is then. */
function fullestMoments(intervals: Intervals, loads: IntervalLoads): Moment[] {
  let highest = 0;
  levelsOf(intervals).forEach(({ bitsPerSecond }, at) => {
    if (bitsPerSecond > 0) highest = Math.max(highest, loads.utilisations[at] ?? 0);
  });
  return momentsAt(loads, highest).filter(({ level }) => level.bitsPerSecond > 0);
}

/** A recording starts with an empty table. The mean has the sessions that it would settle at, which is every moment's least. */
function meanMoment({ mix, resources, flow, flood }: Workload, series: TimeSeries): Moment {
  const flowsPerSecond = (mix.bitsPerSecond ?? 0) / flow.bitsPerSecond;
  const level = levelOf(
    mapWork((field) => flowsPerSecond * mix.perFlow[field]),
    meanOpenSessions(series),
  );
  const load = {
    bitsPerSecond: level.bitsPerSecond,
    packetsPerSecond: level.packetsPerSecond,
    newSessionsPerSecond: level.newSessionsPerSecond,
    sessions: flowsPerSecond * flow.sessions,
    firewallSeconds: flowsPerSecond * flow.firewallSeconds,
    ipsSeconds: flowsPerSecond * flow.ipsSeconds,
  };
  return { load, level, utilisation: utilisationMeter(resources, flood)(load), place: null };
}

/** @param workload Of the whole recording's mix. */
export function recordingOn(workload: Workload, series: TimeSeries): Recording {
  const mean = meanMoment(workload, series);
  const over = cached((intervals: Intervals) => loadsOver(intervals, workload, mean.load.sessions));
  const busiest = (): Moment =>
    compact([series, series.peaks])
      .flatMap((intervals) => fullestMoments(intervals, over(intervals)))
      .reduce((highest, next) => (byLoad(next, highest) < 0 ? highest : next), mean);
  return {
    scale: scaleOf(series, workload.scenario, mean.level.bitsPerSecond),
    moment(sizeFor) {
      if (sizeFor === 'mean') return mean;
      const found = sizeFor === 'p95' ? percentileMoment(over(series), 0.95) : busiest();
      // An idle interval has no mix to price, and a moment below the mean is nothing to size for.
      return found && found.level.bitsPerSecond > 0 && byLoad(found, mean) > 0 ? found : mean;
    },
    utilisations: () => over(series).utilisations,
  };
}

/** The devices of a ranking mostly find the same few moments hard, and then share their mixes. */
const mixesOf = memoised((mix: Mix) =>
  memoised((intervals: Intervals) => cached((at: number) => mixAt(mix, intervals, at))),
);

/** The workload of one moment, as if it lasted. Its flows hold the sessions that were open then. */
export function workloadAt(whole: Workload, { load, place }: Moment): Workload {
  if (!place) return whole;
  const own = workloadOf(whole.given, mixesOf(whole.mix)(place.intervals)(place.at), whole.scenario);
  const flowsPerSecond = load.bitsPerSecond / own.flow.bitsPerSecond;
  return { ...own, flow: { ...own.flow, sessions: load.sessions / flowsPerSecond } };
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
