/** The report as plain text, for a terminal. */
import type { Profile } from '../traffic/profile';
import { QUESTIONS_TITLE, type Report } from './report';
import type { Facts, ReportTable } from './table';
import { observedFacts, rateFacts, trafficTable } from './tables';
import { seriesTable } from './time-charts';

export function textTable({ title, columns, rows }: ReportTable): string {
  const lines = [columns.map(({ heading }) => heading), ...rows];
  const widths = columns.map((_, index) => Math.max(...lines.map((cells) => cells[index]?.length ?? 0)));
  const pad = (cell: string, index: number): string =>
    columns[index]?.isNumeric ? cell.padStart(widths[index] ?? 0) : cell.padEnd(widths[index] ?? 0);
  return [title, ...lines.map((cells) => `  ${cells.map(pad).join('  ')}`.trimEnd())].join('\n');
}

export function textFacts(title: string, facts: Facts): string {
  const width = Math.max(...facts.map(([label]) => label.length));
  return [title, ...facts.map(([label, value]) => `  ${label.padEnd(width)}  ${value}`)].join('\n');
}

export function textList(title: string, lines: readonly string[]): string {
  return [title, ...lines.map((line) => `  - ${line}`)].join('\n');
}

/** Warnings are left out: the CLI prints them to standard error. */
export function reportText(report: Report): string {
  const { capacity, range, limit, evidence, datasheet, verdict } = report.summary;
  const answer: Facts = [
    ['Capacity', capacity],
    ['How sure', range],
    ['Limited by', limit],
    ['Evidence', evidence],
  ];
  if (datasheet) answer.push(['Datasheet', `${datasheet.figure}. ${datasheet.comparison}`]);
  if (verdict) answer.push(['Verdict', `${verdict.label}. ${verdict.reason}`]);
  const sections = [
    textFacts(`${report.deviceName} on ${report.trafficName}`, [...answer, ...report.figures]),
    ...(report.vendorQuestions.length > 0 ? [textList(QUESTIONS_TITLE, report.vendorQuestions)] : []),
    ...(report.peaks ? [`${textTable(report.peaks.table)}\n  ${report.peaks.note}`] : []),
    textTable(report.tables.costs),
    textTable(report.tables.classes),
    ['The equation', ...report.equation.map(({ formula, numbers }) => `  ${formula}\n    ${numbers}`)].join('\n'),
    textFacts('Inputs and sources', report.sources),
    textList('Assumptions', report.assumptions),
  ];
  return `${sections.join('\n\n')}\n`;
}

export function profileText(profile: Profile): string {
  const mix = profile.classes.length > 0 ? textTable(trafficTable(profile)) : 'It has no IP traffic.';
  const facts: Facts = [['Source', profile.source ?? 'Not stated'], ...rateFacts(profile), ...observedFacts(profile)];
  const series = profile.timeSeries ? [textTable(seriesTable(profile.timeSeries))] : [];
  return `${[textFacts(profile.name, facts), mix, ...series].join('\n\n')}\n`;
}
