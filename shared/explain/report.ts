/** A prediction as the page shows it, and what every export has in common. */
import type { CheckedPin } from '../catalogue/versions';
import { deviceName, type Sheet } from '../devices/sheet';
import type { Prediction } from '../model/prediction';
import { sheetInUse } from '../model/published';
import type { Profile } from '../traffic/profile';
import { messagesOf } from './answer';
import type { Facts, ReportTable } from './blocks';
import { capacityChart, costChart, type BarChart } from './charts';
import { equationOf, type Step } from './equation';
import { peakReport, type PeakReport } from './peaks';
import { sheetTable } from './sheet-figures';
import { capacityFigures, summarise, type Summary } from './summary';
import { classTable, costTable, limitTable, trafficTable } from './tables';

/** A prediction with what it was made from. */
export interface Outcome {
  sheet: Sheet;
  sheetFrom?: CheckedPin | null;
  profile: Profile;
  prediction: Prediction;
}

export interface Report {
  deviceName: string;
  evidence: Sheet['evidence'];
  trafficName: string;
  summary: Summary;
  figures: Facts;
  warnings: string[];
  vendorQuestions: string[];
  charts: Record<'capacity' | 'costs', BarChart>;
  tables: Record<'costs' | 'classes' | 'limits' | 'traffic' | 'sheet', ReportTable>;
  /** For traffic that was recorded over time. */
  peaks: PeakReport | null;
  equation: Step[];
  assumptions: string[];
}

export const BIT_RATE_NOTE = 'Bit rates count layer 2 with the FCS, both directions summed. Goodput is payload only.';

/** The capacity is for that moment's mix. */
const MOMENTS = { mean: '', p95: ', at its 95th percentile', busiest: ', at its busiest moment' };

export function trafficLabel({ profile, prediction }: Outcome): string {
  return profile.name + MOMENTS[prediction.scenario.sizeFor ?? 'mean'];
}

export function buildReport(outcome: Outcome): Report {
  const { sheet, profile, prediction } = outcome;
  return {
    deviceName: deviceName(sheet),
    evidence: sheet.evidence,
    trafficName: trafficLabel(outcome),
    summary: summarise(prediction),
    figures: capacityFigures(prediction),
    warnings: messagesOf(prediction.warnings),
    vendorQuestions: prediction.vendorQuestions,
    charts: { capacity: capacityChart(prediction), costs: costChart(prediction) },
    tables: {
      costs: costTable(prediction),
      classes: classTable(prediction),
      limits: limitTable(prediction),
      traffic: trafficTable(profile),
      sheet: sheetTable(sheetInUse(sheet, prediction.scenario)),
    },
    peaks: peakReport(profile, prediction),
    equation: equationOf(prediction),
    assumptions: [BIT_RATE_NOTE, ...messagesOf(prediction.assumptions)],
  };
}

export const VENDOR_QUESTIONS_TITLE = 'What to ask the vendor for';

export const EXPORT_FORMATS = ['json', 'csv', 'pdf'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** Letters, digits and hyphens only, so that it is safe in a header and on any file system. */
export function fileNameFor(name: string, extension: string): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return `${['headroom', ...words].join('-').slice(0, 80)}.${extension}`;
}
