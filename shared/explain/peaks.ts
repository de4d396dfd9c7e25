/** The report's part on load over time. */
import { formatBitRate, formatDuration, formatNumber, formatPercent, UNKNOWN } from '../base/format';
import { SIZE_FOR, type SizeFor } from '../model/choices';
import type { Prediction } from '../model/prediction';
import type { Profile } from '../traffic/profile';
import { table, type ReportTable } from './blocks';
import type { LineChart } from './charts';
import { loadChart } from './time-charts';

export interface PeakReport {
  table: ReportTable;
  chart: LineChart;
  /** How to read the two. */
  note: string;
}

type Peaks = NonNullable<Prediction['peaks']>;

function nameOf(sizeFor: SizeFor, { intervalSeconds }: Peaks['mean']): string {
  if (sizeFor === 'mean') return 'Mean';
  if (sizeFor === 'p95')
    return intervalSeconds === null ? '95th percentile (no more than the mean)' : '95th percentile';
  return `Busiest ${(intervalSeconds ?? 1) === 1 ? 'second' : formatDuration(intervalSeconds ?? 1)}`;
}

export function peakReport({ timeSeries: series }: Profile, { peaks, scenario }: Prediction): PeakReport | null {
  if (!series || !peaks) return null;
  const rows = SIZE_FOR.map((sizeFor) => {
    const level = peaks[sizeFor];
    return [
      `${nameOf(sizeFor, level)}${sizeFor === scenario.sizeFor ? ' (sized for)' : ''}`,
      level.startSeconds === null ? '' : formatDuration(level.startSeconds, 'exact'),
      formatBitRate(level.bitsPerSecond),
      formatNumber(level.packetsPerSecond, 3),
      formatNumber(level.newSessionsPerSecond, 3),
      level.openSessions === null ? UNKNOWN : formatNumber(level.openSessions, 3),
      level.utilisation === null ? 'no capacity' : formatPercent(level.utilisation),
    ];
  });
  const notes = [
    'Moments are ranked by what they cost this device, so the busiest may not be the one with most bits.',
    series.intervalSeconds > 1
      ? `The chart and the percentile are of averages over ${formatDuration(series.intervalSeconds)}.`
      : '',
    scenario.demandBitsPerSecond !== null && scenario.sizeFor === null && peaks.scale === 1
      ? 'This is the traffic as recorded, not scaled to the demand.'
      : '',
    peaks.scale === 1
      ? ''
      : `The recording is scaled ${formatNumber(peaks.scale, 3)} times, to reach the stated demand.`,
  ];
  return {
    table: table(
      'Load over time',
      ['Moment', '>At', '>Bit rate', '>Packets/s', '>New sessions/s', '>Open sessions', '>Capacity used'],
      rows,
    ),
    chart: loadChart(series, peaks, scenario.targetUtilisation),
    note: notes.filter(Boolean).join(' '),
  };
}
