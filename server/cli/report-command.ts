import { Option, type Command } from 'commander';
import { QUESTION_NAMES } from '../../shared/questions/choices';
import { addExportOptions } from './options';
import type { ReportOptions } from './report';

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('report on a plan that was exported from the web application')
    .argument('<plan>', "the plan's JSON file; - is standard input")
    .addOption(
      new Option('--part <name>', 'only this part, whether or not the plan includes it').choices(QUESTION_NAMES),
    );
  addExportOptions(command)
    .addHelpText(
      'after',
      `
A comparison ranks the built-in catalogue. All else comes from the plan.

Examples:
  headroom report plan.json --paper letter --output report.pdf
  headroom report plan.json --part cluster --format csv`,
    )
    .action(async (file: string, options: ReportOptions) => (await import('./report')).runReport(file, options));
}
