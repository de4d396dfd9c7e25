/** Values against one input, such as a device's capacity against flow size: a line chart, and the table behind it. */
import { formatBitRate, formatBytes, formatNumber, UNKNOWN } from '../base/format';
import type { Sheet } from '../devices/sheet';
import { estimateOrNull } from '../model/assess';
import type { Estimate } from '../model/verdict';
import { singleClassProfile } from '../traffic/profile';
import { table, type ReportTable } from './blocks';
import { COLOURS, type LineChart } from './charts';
import { boundOf, type RangedCapacity } from './summary';

export interface Axis {
  label: string;
  format: (value: number) => string;
  isLogarithmic?: boolean;
}

interface Curve {
  name: string;
  /** One for each input. */
  values: readonly (number | null)[];
  /** What the table puts before each value, such as "At least ". */
  prefixes?: readonly (string | undefined)[];
  colour: string;
  isDashed?: boolean;
}

export interface Curves {
  title: string;
  x: Axis;
  y: Axis;
  inputs: readonly number[];
  curves: readonly Curve[];
  /** The input that holds now. It is marked on the first curve. */
  present?: number;
  /** A last column for the table, with a line for each input. */
  remarks?: { heading: string; lines: readonly string[] };
}

const HEIGHT_PIXELS = 260;

/** A dashed line across the chart, such as the demand. There is none without a value. */
export function levelCurves(name: string, value: number | null | undefined, inputs: readonly unknown[]): Curve[] {
  return value ? [{ name, colour: COLOURS.demand, isDashed: true, values: inputs.map(() => value) }] : [];
}

export function curveTable({ title, x, y, inputs, curves, present, remarks }: Curves): ReportTable {
  return table(
    title,
    [`>${x.label}`, ...curves.map(({ name }) => `>${name}`), ...(remarks ? [remarks.heading] : [])],
    inputs.map((input, at) => [
      x.format(input) + (input === present ? ' (now)' : ''),
      ...curves.map(({ values, prefixes }) => {
        const value = values[at] ?? null;
        return value === null ? UNKNOWN : (prefixes?.[at] ?? '') + y.format(value);
      }),
      ...(remarks ? [remarks.lines[at] ?? ''] : []),
    ]),
  );
}

type Dataset = LineChart['configuration']['data']['datasets'][number];

function presentMark({ x, inputs, curves, present }: Curves): Dataset[] {
  if (present === undefined || !inputs.includes(present)) return [];
  return [
    {
      label: `Now (${x.format(present)})`,
      data: [{ x: present, y: curves[0]?.values[inputs.indexOf(present)] ?? null }],
      borderColor: COLOURS.text,
      backgroundColor: COLOURS.text,
      pointRadius: 5,
      order: -1,
      clip: false,
    },
  ];
}

export function curveChart(drawn: Curves): LineChart {
  const { title, x, y, inputs, curves } = drawn;
  const ticksOf = ({ format }: Axis): object => ({
    color: COLOURS.text,
    maxRotation: 0,
    includeBounds: false,
    autoSkipPadding: 12,
    callback: (value: string | number) => format(Number(value)),
  });
  const known = curves[0]?.values.filter((value) => value !== null) ?? [];
  const span = known.length > 0 ? `from ${y.format(Math.min(...known))} to ${y.format(Math.max(...known))}` : UNKNOWN;
  return {
    title,
    description: `${title}: ${span}.`,
    toTable: () => curveTable(drawn),
    heightPixels: HEIGHT_PIXELS,
    configuration: {
      type: 'line',
      data: {
        datasets: [
          ...curves.map(({ name, values, colour, isDashed }) => ({
            label: name,
            data: inputs.map((input, at) => ({ x: input, y: values[at] ?? null })),
            borderColor: colour,
            backgroundColor: colour,
            borderDash: isDashed ? [5, 4] : [],
            borderWidth: isDashed ? 1.5 : 2.5,
            pointRadius: isDashed ? 0 : 2,
          })),
          ...presentMark(drawn),
        ],
      },
      options: {
        animation: false,
        maintainAspectRatio: false,
        events: [],
        plugins: { legend: { display: true, position: 'bottom', labels: { color: COLOURS.text, boxHeight: 0 } } },
        scales: {
          x: {
            type: x.isLogarithmic ? 'logarithmic' : 'linear',
            // An axis from a value to itself has no room for a point.
            ...(inputs.length > 1 && { min: inputs[0], max: inputs.at(-1) }),
            title: { display: true, text: x.label, color: COLOURS.text },
            grid: { display: false },
            ticks: ticksOf(x),
            // Chart.js's own logarithmic ticks crowd together towards each power of ten.
            afterBuildTicks(scale) {
              if (x.isLogarithmic) scale.ticks = inputs.map((value) => ({ value }));
            },
          },
          y: { min: 0, grid: { color: COLOURS.grid }, ticks: { ...ticksOf(y), maxTicksLimit: 6 } },
        },
      },
    },
  };
}

export const CAPACITY_AXIS: Axis = { label: 'Capacity', format: (value) => formatBitRate(value) };

/** An end of the range that is unknown leaves a gap in its line. */
export function capacityCurves(estimates: readonly (RangedCapacity | null)[]): Curve[] {
  const valuesOf = (valueOf: (estimate: RangedCapacity) => number | null): (number | null)[] =>
    estimates.map((estimate) => estimate && valueOf(estimate));
  return [
    {
      name: 'Capacity',
      colour: COLOURS.strong,
      values: valuesOf(({ capacity }) => capacity.bitsPerSecond),
      prefixes: estimates.map((estimate) => (estimate ? boundOf(estimate)?.prefix : undefined)),
    },
    {
      name: 'Low end',
      colour: COLOURS.range,
      isDashed: true,
      values: valuesOf(({ range, isUpperBound }) => (isUpperBound ? null : range.lowBitsPerSecond)),
    },
    {
      name: 'High end',
      colour: COLOURS.muted,
      isDashed: true,
      values: valuesOf(({ range, isLowerBound }) => (isLowerBound ? null : range.highBitsPerSecond)),
    },
  ];
}

const FLOW_BYTES = [1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6, 1e7];
const FRAME_BYTES = [64, 128, 256, 512, 768, 1024, 1280, 1518];
const STREAM_PACKETS = 10_000;

/** Web pages of one size, each fetched in a second on a connection of its own. */
export function flowSizeCurves(sheet: Sheet): Curves {
  const name = sheet.features.includes('tls') ? 'tls' : 'http_text';
  const at = (flowBytes: number): Estimate | null =>
    estimateOrNull(
      sheet,
      singleClassProfile(name, { name, transport: 'tcp', typed: { flowBytes, durationSeconds: 1 } }),
    );
  return {
    title: `Capacity by flow size, on ${name === 'tls' ? 'HTTPS' : 'HTTP'} fetches of one second`,
    x: { label: 'Flow size', format: formatBytes, isLogarithmic: true },
    y: CAPACITY_AXIS,
    inputs: FLOW_BYTES,
    curves: capacityCurves(FLOW_BYTES.map(at)),
  };
}

/** Long UDP streams, as a datasheet's firewall test has them. */
export function packetSizeCurves(sheet: Sheet): Curves {
  const at = (packetBytes: number): Estimate | null => {
    const typed = { packetBytes, packetsPerFlow: STREAM_PACKETS, durationSeconds: 10 };
    return estimateOrNull(sheet, singleClassProfile('UDP', { name: 'udp_bulk', transport: 'udp', typed }));
  };
  return {
    title: `Capacity by packet size, on UDP flows of ${formatNumber(STREAM_PACKETS)} packets`,
    x: { label: 'Frame size', format: (bytes) => `${formatNumber(bytes)} B` },
    y: CAPACITY_AXIS,
    inputs: FRAME_BYTES,
    curves: capacityCurves(FRAME_BYTES.map(at)),
  };
}
