import type { SheetChoice } from '../../shared/devices/pick-sheet';
import { predict } from '../../shared/model/predict';
import { predictionExport } from '../../shared/report/export';
import { runExport } from './export';
import { loadProfile, loadSheet } from './inputs';
import { scenarioOf, type QuestionOptions } from './scenario-options';

export interface PredictOptions extends QuestionOptions, SheetChoice {
  device: string;
}

export function runPredict(options: PredictOptions): Promise<void> {
  return runExport(options, [options.device, options.traffic], async () => {
    const sheet = await loadSheet(options.device, options);
    const profile = await loadProfile(options.traffic, options);
    return predictionExport({ sheet, profile, prediction: predict(sheet, profile, scenarioOf(options)) });
  });
}
