/** What the name of an output file says about its format. */
import { extname } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../shared/base/errors';

/** A file with one of these is expected to open in another program, so nothing else may be put in it. */
const FORMAT_EXTENSIONS = ['json', 'csv', 'tsv', 'pdf', 'xlsx', 'xls', 'ods', 'docx', 'html', 'xml', 'yaml', 'yml'];

function extensionOf(output = ''): string {
  return extname(output).slice(1).toLowerCase();
}

export function refuseOtherFormats(output: string | undefined, formats: readonly string[]): void {
  const extension = extensionOf(output);
  if (formats.includes(extension) || !FORMAT_EXTENSIONS.includes(extension)) return;
  const endings = formats.map((format) => (format === 'table' ? '.txt' : `.${format}`)).join(' or ');
  throw new InputError({
    file: output,
    message: `This command writes no .${extension} file. End the name in ${endings}.`,
  });
}

/** `--output report.pdf` alone means a PDF. */
export function inferFormat(command: Command): void {
  const formats = command.options.find((option) => option.name() === 'format')?.argChoices;
  if (!formats || command.getOptionValueSource('format') !== 'default') return;
  const { output } = command.opts<{ output?: string }>();
  refuseOtherFormats(output, formats);
  if (formats.includes(extensionOf(output))) command.setOptionValue('format', extensionOf(output));
}
