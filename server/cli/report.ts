import { findBuiltIn } from '../../shared/built-in';
import { CATALOGUE } from '../../shared/devices/catalogue';
import { inFile } from '../../shared/errors';
import { readUpTo } from '../../shared/import/chunks';
import { LIMITS } from '../../shared/limits';
import { checkPins } from '../../shared/plans/check-pins';
import type { PartName } from '../../shared/plans/parts';
import type { Plan } from '../../shared/plans/plan';
import { partExport, planExport } from '../../shared/plans/plan-export';
import { readPlan } from '../../shared/plans/plan-file';
import { runExport, type ExportOptions } from './export';
import { displayName, fileChunks } from './files';

export interface ReportOptions extends ExportOptions {
  part?: PartName;
}

async function loadPlan(file: string): Promise<Plan> {
  try {
    return readPlan(await readUpTo(fileChunks(file), LIMITS.documentBytes));
  } catch (error) {
    throw inFile(displayName(file), error);
  }
}

export function runReport(file: string, options: ReportOptions): Promise<void> {
  return runExport(options, [file], async () => {
    const plan = await checkPins(await loadPlan(file), (reference) => findBuiltIn(CATALOGUE, reference)?.document);
    return options.part ? partExport(plan, options.part, CATALOGUE) : planExport(plan, CATALOGUE);
  });
}
