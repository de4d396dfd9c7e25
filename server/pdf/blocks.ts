/** The pieces that a PDF is laid out from. All text passes through `text`, so no character is lost. */
import type { Content, ContentText, CustomTableLayout, Style } from 'pdfmake/interfaces';
import type { BarChart, LineChart } from '../../shared/report/charts';
import type { Facts, ReportTable } from '../../shared/report/table';
import { chartSvg } from './chart-svg';
import { drawable, FONT_FAMILY } from './fonts';

export const MARGIN_POINTS = 44;
/** Of A4, between the margins. */
const WIDTH_POINTS = 595 - 2 * MARGIN_POINTS;
/** Brings Chart.js's 12-pixel labels down to the size of the tables' text. */
const POINTS_PER_PIXEL = 0.66;

export const COLOURS = { text: '#212529', muted: '#495057', accent: '#1864ab', rule: '#ced4da' };

/** A longer word may break anywhere, or it would push its table off the page. */
const LONG_WORD = /\S{25,}/u;

export function text(content: string, style: Style = {}): ContentText {
  const pieces = drawable(content).split(new RegExp(`(${LONG_WORD.source})`, 'u'));
  const inlines = pieces.map((piece) =>
    LONG_WORD.test(piece) ? { text: piece, wordBreak: 'break-all' as const } : piece,
  );
  return { text: inlines, ...style };
}

export function heading(title: string): ContentText {
  return {
    ...text(title, { fontSize: 11, bold: true, color: COLOURS.accent, margin: [0, 14, 0, 5] }),
    headlineLevel: 1,
  };
}

export function sectionHeading(title: string): ContentText {
  return { ...text(title, { fontSize: 14, bold: true, margin: [0, 22, 0, 0] }), headlineLevel: 1 };
}

const RULED: CustomTableLayout = {
  hLineWidth: (line) => (line === 0 ? 0 : 0.4),
  vLineWidth: () => 0,
  hLineColor: () => COLOURS.rule,
  paddingLeft: (column) => (column === 0 ? 0 : 5),
  paddingRight: () => 3,
  paddingTop: () => 2.5,
  paddingBottom: () => 2,
};

/** A short table stays whole, with its heading. A long one repeats its header row on each page. */
const MAX_UNBROKEN_ROWS = 12;

export function table({ title, columns, rows }: ReportTable): Content {
  const alignment = (index: number): Style => (columns[index]?.isNumeric ? { alignment: 'right' } : {});
  const header = columns.map((column, index) =>
    text(column.heading, { bold: true, noWrap: !column.heading.includes(' '), ...alignment(index) }),
  );
  const body = rows.map((cells) =>
    cells.map((cell, index) => text(cell, { ...alignment(index), noWrap: columns[index]?.isNumeric })),
  );
  const widths = columns.map((_, index) => (index === 0 ? '*' : 'auto'));
  const grid = { headerRows: 1, keepWithHeaderRows: 1, dontBreakRows: true, widths, body: [header, ...body] };
  return {
    stack: [title === '' ? [] : heading(title), { table: grid, layout: RULED, fontSize: 8 }],
    unbreakable: rows.length <= MAX_UNBROKEN_ROWS && rows.flat().join('').length < 2000,
  };
}

export function factList(facts: Facts): Content {
  const body = facts.map(([label, value]) => [text(label, { color: COLOURS.muted }), text(value)]);
  return { table: { widths: [105, '*'], body }, layout: RULED };
}

export function bullets(lines: readonly string[]): Content {
  return { ul: lines.map((line) => text(line, { margin: [0, 0, 0, 2] })) };
}

export function panel(content: Content[], fillColor: string): Content {
  return {
    table: { widths: ['*'], body: [[{ stack: content, fillColor, margin: [6, 6, 6, 6] }]] },
    layout: 'noBorders',
    margin: [0, 8, 0, 0],
  };
}

function svgOf(drawing: BarChart | LineChart, widthPoints: number): Content {
  return { svg: chartSvg(drawing, Math.round(widthPoints / POINTS_PER_PIXEL)), width: widthPoints, font: FONT_FAMILY };
}

export function chart(title: string, drawing: BarChart | LineChart): Content {
  return { stack: [heading(title), svgOf(drawing, WIDTH_POINTS)], unbreakable: true };
}

const GRID_GAP_POINTS = 12;

/** Two to a row. */
export function chartGrid(title: string, drawings: readonly LineChart[]): Content {
  const [only, second] = drawings;
  if (only && !second) return chart(title, only);
  const cells = drawings.map((drawing) => ({
    stack: [
      text(drawing.title, { color: COLOURS.muted, fontSize: 8 }),
      svgOf(drawing, (WIDTH_POINTS - GRID_GAP_POINTS) / 2),
    ],
  }));
  const rows = cells.flatMap((_, at) =>
    at % 2 === 0 ? [{ columns: cells.slice(at, at + 2), columnGap: GRID_GAP_POINTS }] : [],
  );
  return { stack: [heading(title), ...rows], unbreakable: true };
}
