/** The charts, as Chart.js configurations, so that one drawing serves the screen and the PDF. */
import type { ChartConfiguration } from 'chart.js';
import { sumBy } from '../collections';
import { formatBitRate, formatCount, formatShare } from '../format';
import type { Prediction } from '../model/prediction';
import { fittedLabel } from './axis-labels';
import { mainOnes, table, type ReportTable } from './table';

type Extent = [from: number, to: number];

interface Drawing<Configuration> {
  /** Says what the chart shows, for those who cannot see it. */
  description: string;
  /** The figures that it draws. Most readers never ask for them. */
  toTable: () => ReportTable;
  heightPixels: number;
  configuration: Configuration;
}

export type BarChart = Drawing<ChartConfiguration<'bar', Extent[], string[]>>;
export type LineChart = Drawing<ChartConfiguration<'line', { x: number; y: number | null }[]>> & { title: string };

interface Bar {
  name: string;
  /** Stands in the label, so that no one has to read it off the axis. */
  value: string;
  extent: Extent;
  colour: string;
}

export const COLOURS = {
  strong: '#1864ab',
  soft: '#a5cdf0',
  range: '#4dabf7',
  muted: '#adb5bd',
  demand: '#e67700',
  text: '#343a40',
  grid: '#e9ecef',
};
/** A longer name may take a second line. */
const ONE_LINE_LENGTH = 20;
const MAX_COST_BARS = 7;

export function barOptions(formatTick: (value: number) => string): BarChart['configuration']['options'] {
  return {
    indexAxis: 'y',
    animation: false,
    maintainAspectRatio: false,
    events: [],
    scales: {
      x: {
        min: 0,
        grid: { color: COLOURS.grid },
        ticks: {
          color: COLOURS.text,
          maxTicksLimit: 6,
          autoSkipPadding: 16,
          maxRotation: 0,
          callback: (value) => formatTick(Number(value)),
        },
      },
      y: {
        grid: { display: false },
        ticks: {
          color: COLOURS.text,
          autoSkip: false,
          callback(_value, index) {
            return fittedLabel(this, index);
          },
        },
      },
    },
  };
}

export function barChart(title: string, bars: readonly Bar[], formatTick: (value: number) => string): BarChart {
  return {
    description: `${title}. ${bars.map(({ name, value }) => `${name}: ${value}`).join('; ')}.`,
    toTable: () =>
      table(
        title,
        ['Item', '>Value'],
        bars.map(({ name, value }) => [name, value]),
      ),
    heightPixels: 40 + (bars.some(({ name }) => name.length > ONE_LINE_LENGTH) ? 52 : 40) * bars.length,
    configuration: {
      type: 'bar',
      data: {
        labels: bars.map(({ name, value }) => [name, value]),
        datasets: [
          {
            data: bars.map(({ extent }) => extent),
            backgroundColor: bars.map(({ colour }) => colour),
            maxBarThickness: 20,
            minBarLength: 1,
          },
        ],
      },
      options: barOptions(formatTick),
    },
  };
}

export function capacityChart({
  capacity,
  range,
  datasheet,
  demand,
  isLowerBound,
  isUpperBound,
}: Prediction): BarChart {
  const fromZero = (name: string, bitsPerSecond: number, colour: string): Bar => ({
    name,
    value: formatBitRate(bitsPerSecond),
    extent: [0, bitsPerSecond],
    colour,
  });
  const likely: Bar = {
    name: range.basis === 'datasheet' ? 'Possible range' : 'Likely range',
    value: `${formatBitRate(range.lowBitsPerSecond)} to ${formatBitRate(range.highBitsPerSecond)}`,
    extent: [range.lowBitsPerSecond, range.highBitsPerSecond],
    colour: COLOURS.soft,
  };
  const figure = (name: string): Bar => fromZero(name, capacity.bitsPerSecond, COLOURS.strong);
  const bounded = isLowerBound
    ? [figure('Lower bound'), fromZero('Low end of its range', range.lowBitsPerSecond, COLOURS.soft)]
    : [figure('Upper bound')];
  const bars = [
    ...(datasheet ? [fromZero('Datasheet', datasheet.bitsPerSecond, COLOURS.muted)] : []),
    ...(isLowerBound || isUpperBound ? bounded : [figure('Predicted'), likely]),
    ...(demand ? [fromZero('Demand', demand.bitsPerSecond, COLOURS.demand)] : []),
  ];
  return barChart('Capacity', bars, formatBitRate);
}

export function costChart({ lineItems }: Prediction): BarChart {
  const [shown, rest] = mainOnes(
    lineItems.toSorted((a, b) => b.share - a.share),
    MAX_COST_BARS,
  );
  const bar = (name: string, share: number, colour: string, remark = ''): Bar => ({
    name,
    value: formatShare(share) + remark,
    extent: [0, share * 100],
    colour,
  });
  const bars = shown.map(({ label, pricedAs, share, origin }) => {
    // The tables name the stand-in. Here it would crowd out the class's own name.
    const name = label.replace(` (as ${pricedAs})`, '');
    return origin === 'measured'
      ? bar(name, share, COLOURS.strong)
      : bar(name, share, COLOURS.soft, `, ${origin} cost`);
  });
  const restShare = sumBy(rest, ({ share }) => share);
  if (rest.length > 0) bars.push(bar(formatCount(rest.length, 'smaller item'), restShare, COLOURS.muted));
  return barChart("Shares of the device's time", bars, (value) => `${value}%`);
}
