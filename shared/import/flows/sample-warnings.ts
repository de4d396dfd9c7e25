/** Where what was recorded is a poor sample of a network. The bounds are ours, and docs/methodology.md lists them. */
import { sumBy } from '../../base/collections';
import { formatDuration, formatNumber, formatPercent } from '../../base/format';
import { when } from '../../base/notice';
import type { Notice } from '../../base/schema';
import type { TimeSeries } from '../../traffic/slices';
import type { TalliedClass } from './tally';

/** The usual UDP timeout. In less time than this, no session table reaches its working level. */
const SHORTEST_SAMPLE_SECONDS = 60;

export function shortSampleWarning(seconds: number | null): Notice[] {
  return when(
    seconds !== null && seconds < SHORTEST_SAMPLE_SECONDS,
    'too-short',
    `The traffic covers only ${formatNumber(seconds ?? 0)} s, too short to represent a network. Record ten minutes of the busiest hour.`,
  );
}

export function partialFlowWarnings(classes: readonly TalliedClass[]): Notice[] {
  const shareOf = (members: readonly TalliedClass[], part: 'oneWayPackets' | 'midStreamPackets'): number =>
    sumBy(members, (entry) => entry[part]) / sumBy(members, ({ packets }) => packets);
  // Streams and multicast go one way by nature, so TCP is the witness where there is any.
  const tcp = classes.filter(({ transport }) => transport === 'tcp');
  const oneWay = shareOf(tcp.length > 0 ? tcp : classes, 'oneWayPackets');
  const midStream = shareOf(classes, 'midStreamPackets');
  return [
    ...when(
      oneWay > (tcp.length > 0 ? 0.5 : 0.99),
      'one-directional',
      `${formatPercent(oneWay, 2)} of the ${tcp.length > 0 ? 'TCP ' : ''}packets are in flows that never got a reply. ` +
        'Unless this is a scan or a one-way stream, only one direction was recorded, and the real load is higher.',
    ),
    ...when(
      midStream > 0.5,
      'mostly-mid-stream',
      `${formatPercent(midStream, 2)} of the packets are in flows that were joined mid-stream and pay no set-up, ` +
        'so the real load may be higher. Record for longer.',
    ),
  ];
}

/** A stray timestamp, or files from different days, leave most of the time empty. */
export function gapWarning(series: TimeSeries | null): Notice[] {
  if (!series) return [];
  let run = 0;
  const runs = series.startSeconds.map(
    (_, at) => (run = series.classes.some(({ workPerSecond }) => workPerSecond.frameBytes[at]) ? 0 : run + 1),
  );
  const longest = Math.max(...runs);
  const seconds = longest * series.intervalSeconds;
  return when(
    longest > runs.length / 2 && seconds > SHORTEST_SAMPLE_SECONDS,
    'time-gap',
    `For ${formatDuration(seconds)} on end, which is most of the time, there is no traffic. If a clock jumped or separate ` +
      'recordings were joined, the mean and the percentile are far too low.',
  );
}
