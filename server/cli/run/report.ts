/** `headroom report`. */
import { CATALOGUE } from '../../../shared/catalogue/devices';
import { findBuiltIn } from '../../../shared/catalogue/versions';
import { checkPins, readPlan } from '../../../shared/plans/plan';
import { planExport, questionExport } from '../../../shared/plans/report';
import type { QuestionName } from '../../../shared/questions/choices';
import type { ExportOptions } from '../options/common';
import { runExport } from './export';
import { withDocument } from './files';

export interface ReportOptions extends ExportOptions {
  part?: QuestionName;
}

export function runReport(file: string, options: ReportOptions): Promise<void> {
  return runExport(options, [file], async () => {
    const plan = await checkPins(await withDocument(file, readPlan), (reference) => findBuiltIn(CATALOGUE, reference));
    return options.part ? questionExport(plan, options.part, CATALOGUE) : planExport(plan, CATALOGUE);
  });
}
