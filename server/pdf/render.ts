/** The report as a PDF: the answer first, then how it was worked out, and from what. */
import pdfmake from 'pdfmake';
import type { Content, TDocumentDefinitions } from 'pdfmake/interfaces';
import { version } from '../../package.json';
import type { Verdict } from '../../shared/model/prediction';
import { QUESTIONS_TITLE, type Report } from '../../shared/report/report';
import { trafficCharts } from '../../shared/report/time-charts';
import { bullets, chart, chartGrid, COLOURS, factList, heading, MARGIN_POINTS, panel, table, text } from './blocks';
import { CODE_POINT_NOTE, drawable, FONT_FAMILY, FONT_FILES } from './fonts';

pdfmake.setFonts({ [FONT_FAMILY]: FONT_FILES });
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy((path) => Object.values(FONT_FILES).includes(path));

const FILLS: Record<Verdict | 'answer' | 'warning', string> = {
  answer: '#e7f5ff',
  warning: '#fff9db',
  fits: '#ebfbee',
  marginal: '#fff4e6',
  no: '#fff5f5',
  unknown: '#f1f3f5',
};

function headline(label: string, figure: string, remark: string, color: string): Content {
  return {
    stack: [text(label, { color: COLOURS.muted }), text(figure, { fontSize: 20, bold: true, color }), text(remark)],
  };
}

function answer({ deviceName, trafficName, summary, figures, warnings, vendorQuestions }: Report): Content[] {
  const { capacity, range, datasheet, verdict, limit, evidence } = summary;
  const headlines = [headline('Capacity on this traffic', capacity, range, COLOURS.accent)];
  if (datasheet) headlines.push(headline('Datasheet', datasheet.figure, datasheet.comparison, COLOURS.muted));
  return [
    text('HEADROOM CAPACITY REPORT', { fontSize: 8, bold: true, color: COLOURS.accent }),
    text(deviceName, { fontSize: 17, bold: true, margin: [0, 3, 0, 0] }),
    text(`Traffic: ${trafficName}`, { fontSize: 11, color: COLOURS.muted }),
    panel([{ columns: headlines, columnGap: 16 }], FILLS.answer),
    verdict
      ? panel([text(verdict.label, { fontSize: 12, bold: true }), text(verdict.reason)], FILLS[verdict.code])
      : [],
    warnings.length > 0 ? panel([text('Warnings', { bold: true }), bullets(warnings)], FILLS.warning) : [],
    { stack: [factList([['Limited by', limit], ['Device figures', evidence], ...figures])], margin: [0, 8, 0, 0] },
    vendorQuestions.length > 0 ? [heading(QUESTIONS_TITLE), bullets(vendorQuestions)] : [],
  ];
}

function workings({ charts, tables, equation, peaks }: Report): Content[] {
  return [
    chart('Capacity', charts.capacity),
    peaks
      ? [
          table(peaks.table),
          text(peaks.note, { color: COLOURS.muted, fontSize: 8 }),
          chart(peaks.chart.title, peaks.chart),
        ]
      : [],
    chart("Where the device's time goes", charts.costs),
    heading('The equation'),
    equation.map(({ formula, numbers }) => ({
      stack: [text(formula, { color: COLOURS.muted, fontSize: 8 }), text(numbers, { margin: [10, 0, 0, 4] })],
      unbreakable: true,
    })),
    table(tables.costs),
    table(tables.classes),
    tables.limits.rows.length > 1 ? table(tables.limits) : [],
  ];
}

function inputs(report: Report): Content[] {
  const allText = JSON.stringify(report);
  const fontNotes = drawable(allText) === allText ? [] : [CODE_POINT_NOTE];
  return [
    heading('Inputs and sources'),
    factList(report.sources),
    table(report.tables.traffic),
    report.series ? chartGrid('Traffic over time', trafficCharts(report.series)) : [],
    table(report.tables.sheet),
    heading('Assumptions'),
    bullets([...report.assumptions, ...fontNotes]),
  ];
}

/** A heading that starts below this share of the page would be left with little or nothing under it. */
const LAST_HEADING_POSITION = 0.9;

export function renderPdf(report: Report): Promise<Buffer> {
  const date = new Date().toISOString().slice(0, 10);
  const definition: TDocumentDefinitions = {
    info: { title: `${report.deviceName}: capacity on ${report.trafficName}`, creator: 'Headroom' },
    language: 'en-GB',
    pageSize: 'A4',
    pageMargins: MARGIN_POINTS,
    defaultStyle: { font: FONT_FAMILY, fontSize: 9, lineHeight: 1.15, color: COLOURS.text },
    content: [answer(report), workings(report), inputs(report)],
    pageBreakBefore: ({ headlineLevel, startPosition }) =>
      headlineLevel === 1 && startPosition.verticalRatio > LAST_HEADING_POSITION,
    footer: (page, pages) => ({
      columns: [
        text(`Headroom ${version}, ${date}. A prediction from a model, not a measurement.`),
        { ...text(`Page ${page} of ${pages}`, { alignment: 'right' }), width: 80 },
      ],
      fontSize: 7.5,
      color: COLOURS.muted,
      margin: [MARGIN_POINTS, 14],
    }),
  };
  return pdfmake.createPdf(definition).getBuffer();
}
