/** The sections that stand before and after a report's parts. */
import type { Prediction } from '../model/prediction';
import type { Scenario } from '../model/scenario';
import type { Profile } from '../traffic/profile';
import { messagesOf, type Noticed } from './answer';
import type { Block, Section } from './blocks';
import { capacityChart, costChart } from './charts';
import { equationOf } from './equation';
import { NOTICES_TITLE } from './front';
import { peakReport } from './peaks';
import { BIT_RATE_NOTE, VENDOR_QUESTIONS_TITLE, type Outcome } from './report';
import { capacityFigures } from './summary';
import { classTable, costTable, limitTable, observedFacts, questionFacts, rateFacts, trafficTable } from './tables';
import { seriesTable, trafficCharts } from './time-charts';

/** Of a table that only shows the working. The CSV and the JSON keep every row. */
const MOST_ROWS = 10;

export function trafficSection(profile: Profile, scenario: Scenario, demand?: number): Section {
  const { timeSeries: series } = profile;
  const overTime: Block[] = series
    ? [
        { type: 'series', title: 'Traffic over time', charts: trafficCharts(series) },
        { type: 'table', table: seriesTable(series) },
      ]
    : [];
  const facts = [...questionFacts(profile, scenario, demand), ...rateFacts(profile), ...observedFacts(profile)];
  return {
    title: 'The traffic',
    blocks: [{ type: 'facts', facts }, { type: 'table', table: trafficTable(profile) }, ...overTime],
  };
}

export function capacityBlock(prediction: Prediction): Block {
  return { type: 'bars', title: 'Capacity', chart: capacityChart(prediction) };
}

export function workingsSection({ profile, prediction }: Outcome): Section {
  const peaks = peakReport(profile, prediction);
  const load: Block[] = peaks
    ? [
        { type: 'series', title: peaks.chart.title, charts: [peaks.chart] },
        { type: 'table', table: peaks.table },
        { type: 'text', text: peaks.note, isAside: true },
      ]
    : [];
  return {
    title: 'How it was worked out',
    blocks: [
      { type: 'facts', title: 'The capacity in other terms', facts: capacityFigures(prediction) },
      ...load,
      { type: 'bars', title: "Where the device's time goes", chart: costChart(prediction) },
      { type: 'steps', title: 'The equation', steps: equationOf(prediction) },
      { type: 'table', table: costTable(prediction, MOST_ROWS) },
      { type: 'table', table: classTable(prediction, MOST_ROWS) },
      ...(prediction.limits.length > 1 ? [{ type: 'table', table: limitTable(prediction) } as const] : []),
    ],
  };
}

export function unsaid(lines: readonly string[], said: readonly string[]): string[] {
  return [...new Set(lines)].filter((line) => !said.includes(line));
}

/** @param ofParts An assumption stands under the first part that rests on it. */
export function noticesSection(
  answer: Noticed & Partial<Pick<Prediction, 'vendorQuestions'>>,
  warnings: string[],
  ofParts: readonly [title: string, assumptions: string[]][] = [],
): Section {
  const said = [BIT_RATE_NOTE, ...messagesOf(answer.assumptions)];
  const blocks: Block[] = [
    { type: 'list', title: 'Warnings', lines: warnings },
    { type: 'list', title: 'Assumptions', lines: unsaid(said, []) },
  ];
  for (const [title, assumptions] of ofParts) {
    const lines = unsaid(assumptions, said);
    blocks.push({ type: 'list', title: `Further assumptions: ${title}`, lines });
    said.push(...lines);
  }
  blocks.push({ type: 'list', title: VENDOR_QUESTIONS_TITLE, lines: answer.vendorQuestions ?? [] });
  return { title: NOTICES_TITLE, blocks };
}
