/** A prediction's report, in the order in which it is read: the answer, how it was worked out, and from what. */
import type { Block, Section } from './blocks';
import { QUESTIONS_TITLE, type Report } from './report';
import { knownFacts } from './table';
import { trafficCharts } from './time-charts';

export function answerSection({ summary, figures, warnings, vendorQuestions, charts }: Report): Section {
  const { headlines, verdict, growth, limit, evidence } = summary;
  const facts = knownFacts([['With growth', growth], ['Limited by', limit], ['Device figures', evidence], ...figures]);
  return {
    title: null,
    blocks: [
      { type: 'headlines', headlines },
      ...(verdict ? [{ type: 'verdict', ...verdict } as const] : []),
      { type: 'warnings', lines: warnings },
      { type: 'facts', facts },
      { type: 'bars', title: 'Capacity', chart: charts.capacity },
      { type: 'list', title: QUESTIONS_TITLE, lines: vendorQuestions },
    ],
  };
}

export function workingsSection({ charts, tables, equation, peaks }: Report): Section {
  const load: Block[] = peaks
    ? [
        { type: 'table', table: peaks.table },
        { type: 'text', text: peaks.note, isAside: true },
        { type: 'series', title: peaks.chart.title, charts: [peaks.chart] },
      ]
    : [];
  return {
    title: 'How it was worked out',
    blocks: [
      ...load,
      { type: 'bars', title: "Where the device's time goes", chart: charts.costs },
      { type: 'steps', title: 'The equation', steps: equation },
      { type: 'table', table: tables.costs },
      { type: 'table', table: tables.classes },
      ...(tables.limits.rows.length > 1 ? [{ type: 'table', table: tables.limits } as const] : []),
    ],
  };
}

export function inputsSection({ sources, tables, series, assumptions }: Report): Section {
  return {
    title: 'Inputs and sources',
    blocks: [
      { type: 'facts', facts: sources },
      { type: 'table', table: tables.traffic },
      ...(series ? [{ type: 'series' as const, title: 'Traffic over time', charts: trafficCharts(series) }] : []),
      { type: 'table', table: tables.sheet },
      { type: 'list', title: 'Assumptions', lines: assumptions },
    ],
  };
}
