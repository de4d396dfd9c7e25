/** A plan's way into and out of files: downloading its report, choosing what that holds, and importing a plan. */
import { Checkbox, FileButton, Group, NativeSelect, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useRef, type ReactElement } from 'react';
import { DEFAULT_PAPER, PAPERS, type Paper } from '../../shared/explain/blocks';
import { EXPORT_FORMATS, fileNameFor, type ExportFormat } from '../../shared/explain/report';
import { readPlan, type Plan } from '../../shared/plans/plan';
import { QUESTION_NAMES, QUESTION_TITLES, type QuestionName } from '../../shared/questions/choices';
import { READ_ONLY } from '../api/queries';
import { send, withQuery } from '../api/transport';
import { ActionButton } from '../components/buttons';
import { Fold } from '../components/containers';
import { download } from '../lib/download';
import { readFile } from '../lib/read-file';
import type { DraftProps } from './draft';

const LABELS: Record<Paper, string> = { a4: 'A4', letter: 'Letter' };

/** The regions that print on Letter, by the paper sizes in Unicode's CLDR. */
const LETTER_LOCALE = /-(BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE)\b/;

/** The browser remembers the choice. Until there is one, its locale decides. */
function usePaperChoice(): { paper: Paper; select: ReactElement } {
  const [chosen, choose] = useLocalStorage({ key: 'headroom.paper', defaultValue: '', getInitialValueInEffect: false });
  const usual = LETTER_LOCALE.test(navigator.language) ? 'letter' : DEFAULT_PAPER;
  const paper = PAPERS.find((size) => size === chosen) ?? usual;
  const select = (
    <NativeSelect
      key="paper"
      aria-label="Paper size"
      size="xs"
      data={PAPERS.map((value) => ({ value, label: LABELS[value] }))}
      value={paper}
      onChange={({ target }) => choose(target.value)}
    />
  );
  return { paper, select };
}

interface Exported {
  plan: Plan;
  /** For the file's name. */
  name: string;
  /** Without it, the whole report. */
  question?: QuestionName;
}

async function fetchExport({ plan, question }: Exported, format: ExportFormat, paper: Paper): Promise<Blob> {
  return (
    await send('POST', withQuery('/reports', { format, paper, ...(question && { part: question }) }), { plan })
  ).blob();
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

export function IncludeCheckbox({
  name,
  label,
  draft,
  update,
}: DraftProps & { name: QuestionName; label: string }): ReactElement {
  const include = (isOn: boolean): void =>
    update((current) => ({
      include: QUESTION_NAMES.filter((other) => (other === name ? isOn : current.include.includes(other))),
    }));
  return (
    <Checkbox
      size="xs"
      label={label}
      checked={draft.include.includes(name)}
      onChange={({ target }) => include(target.checked)}
    />
  );
}

/** Chooses which questions go into the plan's own report. */
export function IncludedQuestions(props: DraftProps): ReactElement {
  const contents = ['this result', ...props.draft.include.map((name) => QUESTION_TITLES[name])];
  return (
    <Fold title={`In the report: ${contents.join(', ')}`} className="aside">
      <Group gap="sm">
        {QUESTION_NAMES.map((name) => (
          <IncludeCheckbox key={name} name={name} label={QUESTION_TITLES[name]} {...props} />
        ))}
      </Group>
      <Text size="xs" c="dimmed">
        Each is set up under its own tab.
      </Text>
    </Fold>
  );
}

/** A button that reads an exported plan, and why the last file was refused. */
export function usePlanImport(onRead: (plan: Plan) => unknown): { button: ReactElement; error: Error | null } {
  const resetInput = useRef<() => void>(null);
  const read = useMutation({
    mutationFn: async (file: File) => onRead(await readFile(file, readPlan)),
    // Without a reset, choosing the same file again after correcting it would fire no event.
    onSettled: () => resetInput.current?.(),
  });
  const button = (
    <FileButton accept=".json,application/json" resetRef={resetInput} onChange={(file) => file && read.mutate(file)}>
      {(props) => (
        <ActionButton {...props} variant="default" aria-label="Import a plan" loading={read.isPending}>
          Import
        </ActionButton>
      )}
    </FileButton>
  );
  return { button, error: read.error };
}
