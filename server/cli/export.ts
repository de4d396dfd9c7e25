import { InputError } from '../../shared/base/errors';
import type { Paper } from '../../shared/explain/blocks';
import type { Export } from '../../shared/explain/export';
import type { ExportFormat } from '../../shared/explain/report';
import { documentText } from '../../shared/explain/terminal';
import { renderFile } from '../render';
import { prettyJson, printWarnings, refuseOverwriting, STANDARD_STREAM, writeResult } from './files';

export interface ExportOptions {
  format: 'table' | ExportFormat;
  output?: string;
  paper: Paper;
  full?: boolean;
}

/** @param inputs The files that `work` reads, which the output must not replace. */
export async function runExport(
  { format, output, paper, full }: ExportOptions,
  inputs: readonly string[],
  work: () => Promise<Export>,
): Promise<void> {
  const isOnTerminal = output === STANDARD_STREAM && process.stdout.isTTY;
  if (format === 'pdf' && (output === undefined || isOnTerminal))
    throw new InputError('A PDF needs a file to go into. Add --output FILE.');
  refuseOverwriting(output, inputs);
  const exported = await work();
  printWarnings(exported.warnings);
  if (format === 'table') writeResult(documentText(full ? exported.document() : exported.brief()), output);
  else writeResult(format === 'json' ? prettyJson(exported.json) : await renderFile(exported, format, paper), output);
}
