import { FORMAT_VERSION, LIMITS } from '../../shared/base/limits';
import { parseDocument } from '../../shared/base/schema';
import type { SheetChoice } from '../../shared/devices/pick-sheet';
import { deviceName } from '../../shared/devices/sheet';
import type { ReportDocument } from '../../shared/explain/blocks';
import { predictionExport } from '../../shared/explain/export';
import { predict } from '../../shared/explain/predict';
import { planSchema } from '../../shared/plans/plan';
import { planExport } from '../../shared/plans/report';
import { QUESTION_TITLES } from '../../shared/questions/choices';
import { whatIfSettingsSchema, type WhatIfSettings } from '../../shared/questions/what-if/schema';
import { runExport } from './export';
import { namingFlags } from './flag-names';
import { loadDevice, loadProfile } from './inputs';
import { scenarioOf } from './scenario';
import type { QuestionOptions } from './scenario-options';
import { parseSweep } from './sweep-option';

export interface PredictOptions extends QuestionOptions, SheetChoice, Partial<Omit<WhatIfSettings, 'sweeps'>> {
  device: string;
  sweep?: string[];
}

/** `null` unless one of its options is given. */
function whatIfOf({ sweep, haMembers, haMode }: PredictOptions): WhatIfSettings | null {
  if ((sweep ?? haMembers ?? haMode) === undefined) return null;
  const settings = { sweeps: sweep?.map(parseSweep) ?? [], haMembers, haMode };
  return namingFlags({ sweeps: '--sweep' }, () => parseDocument(whatIfSettingsSchema, settings));
}

export function runPredict(options: PredictOptions): Promise<void> {
  return runExport(options, [options.device, options.traffic], async () => {
    const scenario = scenarioOf(options);
    const whatIf = whatIfOf(options);
    const { device: sheet, deviceFrom } = await loadDevice(options.device, options);
    const profile = await loadProfile(options.traffic, options);
    if (!whatIf)
      return predictionExport({ sheet, sheetFrom: deviceFrom, profile, prediction: predict(sheet, profile, scenario) });
    const plan = parseDocument(planSchema, {
      formatVersion: FORMAT_VERSION,
      kind: 'plan',
      name: deviceName(sheet).slice(0, LIMITS.nameLength),
      device: sheet,
      traffic: profile,
      scenario,
      parts: { whatIf },
      include: ['whatIf'],
    });
    const exported = planExport({ ...plan, deviceFrom: deviceFrom ?? null }, []);
    // The sweeps were asked for by name, so the terminal shows them too.
    const brief = (): ReportDocument => {
      const { sections, ...document } = exported.document();
      return { ...document, sections: sections.filter(({ title }) => title === QUESTION_TITLES.whatIf) };
    };
    return { ...exported, brief };
  });
}
