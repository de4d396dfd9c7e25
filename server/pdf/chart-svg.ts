/** Draws a Chart.js chart as SVG, so that it stays vector art and selectable text in the PDF. */
import { createCanvas, SvgExportFlag, type SKRSContext2D } from '@napi-rs/canvas';
import {
  BarController,
  BarElement,
  BasicPlatform,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  type ChartConfiguration,
  type ChartItem,
} from 'chart.js';
import { COLOURS, type BarChart, type LineChart } from '../../shared/report/charts';
import { runsOf, runWidth, widthOf } from './runs';

Chart.register(BarController, BarElement, CategoryScale, LinearScale, LineController, LineElement, PointElement);
Chart.register(Legend, LogarithmicScale);
Chart.defaults.plugins.legend.display = false;

/** How far along a label its anchor is, and how far above its baseline, as shares of its width and of its size. */
const ALONG: Record<string, number> = { center: 0.5, right: 1, end: 1 };
const ABOVE: Record<string, number> = { top: 0.8, middle: 0.35, bottom: -0.2 };

function sizeOf({ font }: SKRSContext2D): number {
  return Number(/([\d.]+)px/.exec(font)?.[1]);
}

function labelSvg(context: SKRSContext2D, text: string, x: number, y: number): string {
  const size = sizeOf(context);
  const { a, b, c, d, e, f } = context.getTransform();
  const baseline = y + size * (ABOVE[context.textBaseline] ?? 0);
  const style = `transform="matrix(${[a, b, c, d, e, f].join(' ')})" font-size="${size}" fill="${COLOURS.text}"`;
  let left = x - size * widthOf(text) * (ALONG[context.textAlign] ?? 0);
  let svg = '';
  for (const run of runsOf(text)) {
    // SVG drops the spaces at the start of an element.
    const start = left + size * (runWidth(run) - runWidth({ ...run, text: run.text.trimStart() }));
    const escaped = run.text.trim().replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    svg += `<text x="${start}" y="${baseline}" font-family="${run.face.family}" ${style}>${escaped}</text>`;
    left += size * runWidth(run);
  }
  return svg;
}

export function chartSvg(drawing: BarChart | LineChart, widthPixels: number): string {
  const configuration: ChartConfiguration<'bar' | 'line', unknown[]> = drawing.configuration;
  const canvas = createCanvas(widthPixels, drawing.heightPixels, SvgExportFlag.NoPrettyXML);
  const context = canvas.getContext('2d');
  const labels: string[] = [];
  // The canvas would take its fonts from the system. Labels are measured and set in the PDF's own fonts instead.
  Object.assign(context, {
    measureText: (text: unknown) => ({ width: sizeOf(context) * widthOf(String(text)) }),
    fillText: (text: unknown, x: number, y: number) => labels.push(labelSvg(context, String(text), x, y)),
  });
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- Chart.js's types know only the browser's canvas.
  const chart = new Chart(canvas as unknown as ChartItem, {
    ...configuration,
    platform: BasicPlatform,
    options: { ...configuration.options, responsive: false, devicePixelRatio: 1 },
  });
  const svg = canvas
    .getContent()
    .toString()
    .replace('</svg>', () => `${labels.join('')}</svg>`);
  chart.destroy();
  return svg;
}
