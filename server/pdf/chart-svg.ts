/** Draws a Chart.js chart as SVG, so that it stays vector art and selectable text in the PDF. */
import { createCanvas, GlobalFonts, SvgExportFlag } from '@napi-rs/canvas';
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
import type { BarChart, LineChart } from '../../shared/report/charts';
import { drawable, FONT_FAMILY, FONT_FILES } from './fonts';

GlobalFonts.registerFromPath(FONT_FILES.normal, FONT_FAMILY);
Chart.register(BarController, BarElement, CategoryScale, LinearScale, LineController, LineElement, PointElement);
Chart.register(Legend, LogarithmicScale);
Chart.defaults.plugins.legend.display = false;
Chart.defaults.font.family = `"${FONT_FAMILY}"`;

export function chartSvg(drawing: BarChart | LineChart, widthPixels: number): string {
  const configuration: ChartConfiguration<'bar' | 'line', unknown[]> = drawing.configuration;
  const canvas = createCanvas(widthPixels, drawing.heightPixels, SvgExportFlag.NoPrettyXML);
  // Turns ligatures off, or the SVG would hold "fi" as one character that no search finds.
  canvas.getContext('2d').textRendering = 'optimizeSpeed';
  const labels = configuration.data.labels?.map((lines) => [lines].flat().map(String).map(drawable));
  const datasets = configuration.data.datasets.map((dataset) => ({ ...dataset, label: drawable(dataset.label ?? '') }));
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- Chart.js's types know only the browser's canvas.
  const chart = new Chart(canvas as unknown as ChartItem, {
    ...configuration,
    platform: BasicPlatform,
    data: { labels, datasets },
    options: { ...configuration.options, responsive: false, devicePixelRatio: 1 },
  });
  const svg = canvas.getContent().toString();
  chart.destroy();
  // The canvas places each character, which leaves gaps where the PDF joins two. A line needs only its start.
  return svg.replace(/(<text [^>]*\bx="[^,"]*),[^"]*"/g, '$1"');
}
