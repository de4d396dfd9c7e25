/** A time series as the figures that people watch, and as the mix of one interval. */
import { memoised, sumBy } from '../base/collections';
import { meanWork, mixOfRates, packetsOf, type Mix } from './mix';
import { seriesKey, type Intervals } from './slices';
import { mapWork, type Work } from './work';

export interface Level {
  bitsPerSecond: number;
  packetsPerSecond: number;
  newSessionsPerSecond: number;
  openSessions: number | null;
}

export function levelOf(perSecond: Work, openSessions: number | null): Level {
  return {
    bitsPerSecond: 8 * perSecond.frameBytes,
    packetsPerSecond: packetsOf(perSecond),
    newSessionsPerSecond: perSecond.firstPackets,
    openSessions,
  };
}

export const levelsOf = memoised(({ startSeconds, classes, openSessions }: Intervals): readonly Level[] =>
  startSeconds.map((_, at) =>
    levelOf(
      mapWork((field) => sumBy(classes, ({ workPerSecond }) => workPerSecond[field][at] ?? 0)),
      openSessions?.[at] ?? null,
    ),
  ),
);

/** The first item that at least this share of them is not above. */
export function percentile<T>(items: readonly T[], share: number, compare: (a: T, b: T) => number): T {
  const item = items.toSorted(compare)[Math.ceil(share * items.length) - 1];
  if (item === undefined) throw new RangeError('There is no percentile of nothing.');
  return item;
}

/** Work in the mix's mean flow, from the classes that a class of the series stands for. */
export function meanWorkOf(mix: Mix, key: string): Work {
  const members = mix.classes.filter(({ definition }) => seriesKey(definition) === key);
  return mapWork((field) => sumBy(members, ({ flowShare, perFlow }) => flowShare * perFlow[field]));
}

/** Each class keeps its spread of flow sizes, and each kind of its work is scaled to what the interval had. */
export function mixAt(mix: Mix, intervals: Intervals, at: number): Mix {
  const columns = new Map(intervals.classes.map((entry) => [seriesKey(entry), entry.workPerSecond]));
  return mixOfRates(
    mix.classes.map((mixClass) => {
      const key = seriesKey(mixClass.definition);
      const mean = meanWorkOf(mix, key);
      const ratios = mapWork((field) => (mean[field] > 0 ? (columns.get(key)?.[field][at] ?? 0) / mean[field] : 0));
      const flows = ratios.payloadBytes || ratios.frameBytes || ratios.firstPackets;
      if (flows === 0) return { ...mixClass, flowShare: 0 };
      const buckets = mixClass.buckets.map((bucket) => ({
        ...bucket,
        ...mapWork((field) => (bucket[field] * ratios[field]) / flows),
      }));
      return { ...mixClass, flowShare: mixClass.flowShare * flows, buckets, perFlow: meanWork(buckets) };
    }),
  );
}
