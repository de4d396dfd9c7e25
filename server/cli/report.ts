import { findBuiltIn } from '../../shared/built-in';
import { CATALOGUE } from '../../shared/devices/catalogue';
import { checkPins } from '../../shared/plans/check-pins';
import type { PartName } from '../../shared/plans/parts';
import { partExport, planExport } from '../../shared/plans/plan-export';
import { readPlan } from '../../shared/plans/plan-file';
import { runExport, type ExportOptions } from './export';
import { withDocument } from './files';

export interface ReportOptions extends ExportOptions {
  part?: PartName;
}

export function runReport(file: string, options: ReportOptions): Promise<void> {
  return runExport(options, [file], async () => {
    const plan = await checkPins(await withDocument(file, readPlan), (reference) => findBuiltIn(CATALOGUE, reference));
    return options.part ? partExport(plan, options.part, CATALOGUE) : planExport(plan, CATALOGUE);
  });
}
