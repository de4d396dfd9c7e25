/** The load that recorded traffic puts on a device over time, and the moment to size for. All of it is ours. */
import { maxBy, sumBy } from '../base/collections';
import { InputError } from '../base/errors';
import { LAYER_1_EXTRA_BYTES } from '../traffic/framing';
import type { Mix } from '../traffic/mix';
import type { Profile } from '../traffic/profile';
import { levelOf, levelsOf, mixAt, percentile, type Level } from '../traffic/series';
import type { Intervals, TimeSeries } from '../traffic/slices';
import { mapWork } from '../traffic/work';
import { heldSecondsOf, portRoom, tableRoom } from './ceilings';
import type { SizeFor } from './choices';
import { claimedBitRate, type PricedSheet } from './datasheet/derive';
import { secondsPerFlowOf, type EngineCost } from './engine';
import type { Prediction } from './prediction';
import type { Scenario } from './scenario';
import { timeOver } from './series-time';
import { servicesOf } from './services';

interface Moment {
  level: Level;
  cpuSeconds: number;
  tableSessions: number;
  utilisation: number;
  /** `null` for the mean. */
  place: { intervals: Intervals; at: number } | null;
}

/** Ties come from a limit that does not move, and then processing decides. */
const byLoad = (a: Moment, b: Moment): number => a.utilisation - b.utilisation || a.cpuSeconds - b.cpuSeconds;

interface Subject {
  sheet: PricedSheet;
  /** The whole recording's mix, and what the device's engines charge for it. */
  mix: Mix;
  engines: readonly EngineCost[];
  scenario: Scenario;
}

/** The share in use of whichever limit is nearest, given each engine's seconds of work for each second. */
function utilisationOf({
  sheet,
  mix,
  engines,
  scenario,
}: Subject): (level: Level, firewall: number, ips: number, sessions: number) => number {
  const { derivation } = sheet;
  const flood = scenario.synFloodPerSecond ?? 0;
  const roomOf = (...kinds: EngineCost['engine'][]): number =>
    Math.max(0, 1 - flood * sumBy(engines, ({ engine, synSeconds }) => (kinds.includes(engine) ? synSeconds : 0)));
  const room = {
    firewall: roomOf('firewall'),
    ips: roomOf('ips'),
    both: roomOf('firewall', 'ips'),
    ports: portRoom(sheet, flood),
    table: tableRoom(sheet, flood),
    services: Math.min(...servicesOf(sheet, mix, scenario).map(({ share, rate }) => (rate?.value ?? Infinity) / share)),
  };
  // Using nothing of no room is 0, not NaN.
  const share = (used: number, available: number): number => used / available || 0;
  return ({ bitsPerSecond, packetsPerSecond }, firewall, ips, sessions) =>
    Math.max(
      derivation ? Math.max(share(firewall, room.firewall), share(ips, room.ips)) : share(firewall + ips, room.both),
      derivation ? share(bitsPerSecond, claimedBitRate(derivation, share(bitsPerSecond, 8 * packetsPerSecond))) : 0,
      share(bitsPerSecond + 8 * LAYER_1_EXTRA_BYTES * packetsPerSecond, room.ports),
      share(sessions, room.table),
      share(bitsPerSecond, room.services),
    );
}

function momentsOf(series: TimeSeries, subject: Subject): Record<SizeFor, Moment> & { all: Moment[] } {
  const { sheet, mix, engines } = subject;
  const [firewall, ips] = ['firewall', 'ips'].map((kind) => engines.find(({ engine }) => engine === kind));
  const firewallTime = timeOver(mix, firewall, 0);
  const ipsTime = timeOver(mix, ips, sheet.ips?.mixFactor?.value ?? 0);
  const flowsPerSecond = (mix.bitsPerSecond ?? 0) / (8 * mix.perFlow.frameBytes);
  // A recording starts with an empty table, so the level that its mean would reach in time is a floor.
  const settledSessions = flowsPerSecond * heldSecondsOf(mix, sheet);
  const utilisationAt = utilisationOf(subject);
  const moment = (level: Level, firewallSeconds: number, ipsSeconds: number, place: Moment['place']): Moment => {
    const tableSessions = Math.max(settledSessions, place ? (level.openSessions ?? 0) : 0);
    const utilisation = utilisationAt(level, firewallSeconds, ipsSeconds, tableSessions);
    return { level, cpuSeconds: firewallSeconds + ipsSeconds, tableSessions, place, utilisation };
  };
  const over = (intervals: Intervals): Moment[] => {
    const [firewallSeconds, ipsSeconds] = [firewallTime(intervals), ipsTime(intervals)];
    return levelsOf(intervals).map((level, at) =>
      moment(level, firewallSeconds[at] ?? 0, ipsSeconds[at] ?? 0, { intervals, at }),
    );
  };

  const all = over(series);
  const meanOpen = series.openSessions && sumBy(series.openSessions, (open) => open) / all.length;
  const meanLevel = levelOf(
    mapWork((field) => flowsPerSecond * mix.perFlow[field]),
    meanOpen,
  );
  const meanSecondsOf = (engine?: EngineCost): number => (engine ? flowsPerSecond * secondsPerFlowOf(engine) : 0);
  const mean = moment(meanLevel, meanSecondsOf(firewall), meanSecondsOf(ips), null);
  // An idle interval has no mix to price, and a percentile below the mean is nothing to size for.
  const atLeastMean = (found: Moment): Moment =>
    found.level.bitsPerSecond > 0 && byLoad(found, mean) > 0 ? found : mean;
  const candidates = [...all, ...(series.peaks ? over(series.peaks) : [])].filter(
    ({ level }) => level.bitsPerSecond > 0,
  );
  return {
    all,
    mean,
    p95: atLeastMean(percentile(all, 0.95, byLoad)),
    busiest: atLeastMean(candidates.reduce((busiest, next) => (byLoad(next, busiest) < 0 ? busiest : next), mean)),
  };
}

/** The recording's own mean, 95th percentile or highest bit rate, whichever a stated demand is taken to be. */
export function recordedBitRate(series: TimeSeries, sizeFor: SizeFor, meanBitsPerSecond: number): number {
  const ratesOf = (intervals: Intervals | null): number[] =>
    (intervals ? levelsOf(intervals) : []).map((level) => level.bitsPerSecond);
  if (sizeFor === 'mean') return meanBitsPerSecond;
  const rate =
    sizeFor === 'p95'
      ? percentile(ratesOf(series), 0.95, (a, b) => a - b)
      : maxBy([...ratesOf(series), ...ratesOf(series.peaks)], (bits) => bits);
  return Math.max(rate, meanBitsPerSecond);
}

/** With no moment chosen, a demand is the peak rate. One below the recording's own does not make that overload go away. */
function scaleOf(series: TimeSeries, { sizeFor, demandBitsPerSecond }: Scenario, meanBitsPerSecond: number): number {
  if (!demandBitsPerSecond) return 1;
  const scale = demandBitsPerSecond / recordedBitRate(series, sizeFor ?? 'busiest', meanBitsPerSecond);
  return sizeFor === null ? Math.max(1, scale) : scale;
}

export const NO_SERIES =
  'This traffic has no record of its load over time to size for. State the peak rate as the demand instead.';

export interface Sizing {
  peaks: Prediction['peaks'];
  /** The mix to predict on, and the demand that comes with it, if any does. */
  mix: Mix;
  demandBitsPerSecond: number | null;
  /** Sessions in the table for each flow a second, where the mix alone does not tell. */
  heldSeconds?: number;
}

export function sizingOf({ timeSeries: series }: Profile, subject: Subject): Sizing {
  const { mix } = subject;
  const { sizeFor, demandBitsPerSecond } = subject.scenario;
  if (!series) {
    if (sizeFor === null || (sizeFor === 'mean' && (demandBitsPerSecond ?? mix.bitsPerSecond) !== null)) {
      return { peaks: null, mix, demandBitsPerSecond: sizeFor && (demandBitsPerSecond ?? mix.bitsPerSecond) };
    }
    throw new InputError(NO_SERIES);
  }
  const moments = momentsOf(series, subject);
  const scale = scaleOf(series, subject.scenario, moments.mean.level.bitsPerSecond);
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
  const peaks = {
    scale,
    mean: describe(moments.mean),
    p95: describe(moments.p95),
    busiest: describe(moments.busiest),
    utilisations: moments.all.map(({ utilisation }) => scaled(utilisation)),
  };
  const chosen = sizeFor && moments[sizeFor];
  const demand = sizeFor && peaks[sizeFor].bitsPerSecond;
  if (!chosen?.place) return { peaks, mix, demandBitsPerSecond: demand };
  const own = mixAt(mix, chosen.place.intervals, chosen.place.at);
  const flowsPerSecond = chosen.level.bitsPerSecond / (8 * own.perFlow.frameBytes);
  return { peaks, mix: own, demandBitsPerSecond: demand, heldSeconds: chosen.tableSessions / flowsPerSecond };
}
