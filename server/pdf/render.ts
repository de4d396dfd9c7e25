/** A report's blocks, on paper. */
import pdfmake from 'pdfmake';
import type { Content, TDocumentDefinitions } from 'pdfmake/interfaces';
import { version } from '../../package.json';
import type { Verdict } from '../../shared/model/prediction';
import { isEmpty, type Block, type Headline, type ReportDocument } from '../../shared/report/blocks';
import { curveChart, curveTable } from '../../shared/report/curves';
import type { Step } from '../../shared/report/equation';
import { DEFAULT_PAPER, type Paper } from '../../shared/report/paper';
import {
  bullets,
  chart,
  chartGrid,
  COLOURS,
  factList,
  heading,
  MARGIN_POINTS,
  panel,
  sectionHeading,
  table,
  text,
} from './blocks';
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

function headline({ label, figure, remark, isMuted }: Headline): Content {
  const color = isMuted ? COLOURS.muted : COLOURS.accent;
  return {
    stack: [text(label, { color: COLOURS.muted }), text(figure, { fontSize: 20, bold: true, color }), text(remark)],
  };
}

function step({ formula, numbers }: Step): Content {
  return {
    stack: [text(formula, { color: COLOURS.muted, fontSize: 8 }), text(numbers, { margin: [10, 0, 0, 4] })],
    unbreakable: true,
  };
}

function layOut(block: Block): Content {
  switch (block.type) {
    case 'headlines':
      return panel([{ columns: block.headlines.map(headline), columnGap: 16 }], FILLS.answer);
    case 'verdict':
      return panel([text(block.label, { fontSize: 12, bold: true }), text(block.reason)], FILLS[block.code]);
    case 'warnings':
      return panel([text('Warnings', { bold: true }), bullets(block.lines)], FILLS.warning);
    case 'text':
      return text(block.text, { margin: [0, 6, 0, 0], ...(block.isAside && { color: COLOURS.muted, fontSize: 8 }) });
    case 'facts':
      return block.title
        ? [heading(block.title), factList(block.facts)]
        : { stack: [factList(block.facts)], margin: [0, 8, 0, 0] };
    case 'list':
      return [heading(block.title), bullets(block.lines)];
    case 'table':
      return table(block.table);
    case 'bars':
      return chart(block.title, block.chart);
    case 'curves':
      return [chart(block.curves.title, curveChart(block.curves)), table({ ...curveTable(block.curves), title: '' })];
    case 'series':
      return chartGrid(block.title, block.charts);
    default:
      return [heading(block.title), block.steps.map(step)];
  }
}

function contentOf(report: ReportDocument): Content[] {
  const allText = JSON.stringify(report);
  return [
    text('HEADROOM CAPACITY REPORT', { fontSize: 8, bold: true, color: COLOURS.accent }),
    text(report.title, { fontSize: 17, bold: true, margin: [0, 3, 0, 0] }),
    text(report.subtitle, { fontSize: 11, color: COLOURS.muted }),
    report.sections.map(({ title, blocks }) => [
      title === null ? [] : sectionHeading(title),
      blocks.filter((block) => !isEmpty(block)).map(layOut),
    ]),
    drawable(allText) === allText ? [] : layOut({ type: 'text', text: CODE_POINT_NOTE, isAside: true }),
  ];
}

/** A heading that starts below this share of the page would be left with little or nothing under it. */
const LAST_HEADING_POSITION = 0.9;

export function renderPdf(report: ReportDocument, paper: Paper = DEFAULT_PAPER): Promise<Buffer> {
  const date = new Date().toISOString().slice(0, 10);
  const definition: TDocumentDefinitions = {
    info: { title: `${report.title}. ${report.subtitle}`, creator: 'Headroom' },
    language: 'en-GB',
    pageSize: paper === 'a4' ? 'A4' : 'LETTER',
    pageMargins: MARGIN_POINTS,
    defaultStyle: { font: FONT_FAMILY, fontSize: 9, lineHeight: 1.15, color: COLOURS.text },
    content: contentOf(report),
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
