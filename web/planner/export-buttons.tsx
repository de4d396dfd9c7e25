import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { PartName } from '../../shared/plans/parts';
import type { Plan } from '../../shared/plans/plan';
import { EXPORT_FORMATS, fileNameFor, type ExportFormat } from '../../shared/report/report';
import { send } from '../api/transport';
import { READ_ONLY } from '../api/queries';
import { download } from '../download';

interface Exported {
  plan: Plan;
  /** For the file. */
  name: string;
  /** Without it, the whole report. */
  part?: PartName;
}

async function fetchExport({ plan, part }: Exported, format: ExportFormat): Promise<Blob> {
  return (await send('POST', `/reports?format=${format}${part ? `&part=${part}` : ''}`, { plan })).blob();
}

/** @param exported `null` while there is nothing to export. */
export function useExportButtons(exported: Exported | null): { buttons: ReactElement[]; error: Error | null } {
  const exporter = useMutation({
    ...READ_ONLY,
    mutationFn: async ({ of, format }: { of: Exported; format: ExportFormat }) =>
      download(await fetchExport(of, format), fileNameFor(of.name, format)),
  });
  const buttons = EXPORT_FORMATS.toReversed().map((format) => (
    <Button
      key={format}
      size="xs"
      variant={format === 'pdf' ? 'filled' : 'default'}
      aria-label={`Download ${format.toUpperCase()}`}
      disabled={!exported}
      loading={exporter.isPending && exporter.variables.format === format}
      onClick={() => exported && exporter.mutate({ of: exported, format })}
    >
      {format === 'pdf' ? 'Download PDF' : format.toUpperCase()}
    </Button>
  ));
  return { buttons, error: exporter.error };
}
