/** Several bars for each thing, with a legend. */
import { UNKNOWN } from '../format';
import { barOptions, COLOURS, type BarChart } from './charts';
import { clip } from './clip';
import { table } from './table';

/** Okabe and Ito's colours, which stay apart for colour-blind readers, after our own blue. */
const PALETTE = [COLOURS.strong, '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00'];
const BAR_PIXELS = 9;
const MAX_LEGEND_LENGTH = 45;

interface Series {
  name: string;
  /** One for each group. */
  values: readonly (number | null)[];
  /** What the text puts before each value, such as "At least ". */
  prefixes?: readonly (string | undefined)[];
}

export function groupedBarChart(
  title: string,
  groups: readonly string[],
  series: readonly Series[],
  format: (value: number) => string,
): BarChart {
  const textOf = ({ values, prefixes }: Series, at: number): string => {
    const value = values[at] ?? null;
    return value === null ? UNKNOWN : (prefixes?.[at] ?? '') + format(value);
  };
  const spoken = series.map((own) => `${own.name}: ${groups.map((_, at) => textOf(own, at)).join(', ')}`);
  return {
    description: `${title}, for ${groups.join(', ')}. ${spoken.join('; ')}.`,
    toTable: () =>
      table(
        title,
        ['Item', ...series.map(({ name }) => `>${name}`)],
        groups.map((group, at) => [group, ...series.map((own) => textOf(own, at))]),
      ),
    heightPixels: 80 + groups.length * (14 + BAR_PIXELS * series.length),
    configuration: {
      type: 'bar',
      data: {
        labels: groups.map((name) => [name]),
        datasets: series.map(({ name, values }, at) => ({
          label: clip(name, MAX_LEGEND_LENGTH),
          data: values.map((value) => [0, value ?? 0]),
          backgroundColor: PALETTE[at % PALETTE.length],
        })),
      },
      options: {
        ...barOptions(format),
        plugins: { legend: { display: true, position: 'bottom', labels: { color: COLOURS.text, boxWidth: 12 } } },
      },
    },
  };
}
