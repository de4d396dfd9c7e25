import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Paper } from '../../shared/explain/blocks';
import { EXPORT_FORMATS, fileNameFor, type ExportFormat } from '../../shared/explain/report';
import type { Plan } from '../../shared/plans/plan';
import type { QuestionName } from '../../shared/questions/choices';
import { READ_ONLY } from '../api/queries';
import { send, withQuery } from '../api/transport';
import { ActionButton } from '../components/action-button';
import { download } from '../download';
import { usePaperChoice } from './paper-choice';

interface Exported {
  plan: Plan;
  /** For the file. */
  name: string;
  /** Without it, the whole report. */
  part?: QuestionName;
}

async function fetchExport({ plan, part }: Exported, format: ExportFormat, paper: Paper): Promise<Blob> {
  return (await send('POST', withQuery('/reports', { format, paper, ...(part && { part }) }), { plan })).blob();
}

/** @param exported `null` while there is nothing to export. */
export function useExportButtons(exported: Exported | null): { buttons: ReactElement[]; error: Error | null } {
  const { paper, select } = usePaperChoice();
  const exporter = useMutation({
    ...READ_ONLY,
    mutationFn: async ({ of, format }: { of: Exported; format: ExportFormat }) =>
      download(await fetchExport(of, format, paper), fileNameFor(of.name, format)),
  });
  const buttons = EXPORT_FORMATS.toReversed().map((format) => (
    <ActionButton
      key={format}
      size="xs"
      variant={format === 'pdf' ? 'filled' : 'default'}
      aria-label={`Download ${format.toUpperCase()}`}
      disabled={!exported}
      loading={exporter.isPending && exporter.variables.format === format}
      onClick={() => exported && exporter.mutate({ of: exported, format })}
    >
      {format === 'pdf' ? 'Download PDF' : format.toUpperCase()}
    </ActionButton>
  ));
  return { buttons: buttons.toSpliced(1, 0, select), error: exporter.error };
}
