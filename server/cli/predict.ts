import type { SheetChoice } from '../../shared/devices/pick-sheet';
import { deviceName } from '../../shared/devices/sheet';
import { FORMAT_VERSION, LIMITS } from '../../shared/limits';
import { predict } from '../../shared/model/predict';
import { PART_TITLES } from '../../shared/plans/parts';
import { planSchema } from '../../shared/plans/plan';
import { planExport } from '../../shared/plans/plan-export';
import type { ReportDocument } from '../../shared/report/blocks';
import { predictionExport } from '../../shared/report/export';
import { parseDocument } from '../../shared/schema';
import { whatIfSettingsSchema, type WhatIfSettings } from '../../shared/sizing/what-if/settings';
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
      return { ...document, sections: sections.filter(({ title }) => title === PART_TITLES.whatIf) };
    };
    return { ...exported, brief };
  });
}
