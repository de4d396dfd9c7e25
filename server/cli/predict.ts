import type { SheetChoice } from '../../shared/devices/pick-sheet';
import { InputError } from '../../shared/errors';
import { predict } from '../../shared/model/predict';
import type { SizeFor } from '../../shared/model/size-for';
import type { Terms } from '../../shared/model/terms';
import { reportCsv } from '../../shared/report/csv';
import { buildReport, type ExportFormat, type Outcome } from '../../shared/report/report';
import { reportText } from '../../shared/report/text';
import { prettyJson, printWarnings, refuseOverwriting, writeResult } from './files';
import { loadProfile, loadSheet } from './inputs';
import type { TrafficOptions } from './options';

export interface PredictOptions extends TrafficOptions, SheetChoice {
  device: string;
  traffic: string;
  demand?: number;
  sizeFor?: SizeFor;
  terms: Terms;
  targetUtilisation?: number;
  rules?: number;
  synFlood?: number;
  tlsShare?: number;
  ipsecShare?: number;
  format: 'table' | ExportFormat;
  output?: string;
}

const RENDERERS: Record<PredictOptions['format'], (outcome: Outcome) => string | Promise<Uint8Array>> = {
  table: (outcome) => reportText(buildReport(outcome)),
  json: ({ prediction }) => prettyJson(prediction),
  csv: reportCsv,
  pdf: async (outcome) => (await import('../pdf/render')).renderPdf(buildReport(outcome)),
};

export async function runPredict(options: PredictOptions): Promise<void> {
  if (options.format === 'pdf' && options.output === undefined) {
    throw new InputError('A PDF needs a file to go into. Add --output FILE.');
  }
  refuseOverwriting(options.output, [options.device, options.traffic]);
  const sheet = await loadSheet(options.device, options);
  const profile = await loadProfile(options.traffic, options);
  const prediction = predict(sheet, profile, {
    demandBitsPerSecond: options.demand,
    sizeFor: options.sizeFor,
    terms: options.terms,
    targetUtilisation: options.targetUtilisation,
    firewallRules: options.rules,
    synFloodPerSecond: options.synFlood,
    tlsShare: options.tlsShare,
    ipsecShare: options.ipsecShare,
  });
  printWarnings(prediction.warnings);
  writeResult(await RENDERERS[options.format]({ sheet, profile, prediction }), options.output);
}
