import { Alert } from '@mantine/core';
import { useDeferredValue, useMemo, type ReactElement, type ReactNode } from 'react';
import { PART_TITLES, type PartName } from '../../shared/plans/parts';
import type { Plan } from '../../shared/plans/plan';
import { blocksOf, type Chapter } from '../../shared/report/chapter';
import { attempt } from '../attempt';
import { Blocks } from '../components/blocks';
import { ErrorAlert } from '../components/error-alert';
import { Panel } from '../components/panel';
import { useExportButtons } from '../planner/export-buttons';
import { IncludeCheckbox } from '../planner/report-parts';
import { LastResult } from '../planner/result/last-result';
import type { ViewProps } from '../planner/views';

interface PartPanelProps<Answer extends Chapter> extends ViewProps {
  name: PartName;
  /** Keep it the same between renders. An `InputError` from it says what is still needed. */
  chapterOf: (plan: Plan) => Answer;
  /** The part's settings. */
  children?: ReactNode;
  /** For a part that shows more than its blocks. */
  render?: (chapter: Answer) => ReactNode;
}

/** One further question about the plan: its settings, its answer and its exports. */
export function PartPanel<Answer extends Chapter>(props: PartPanelProps<Answer>): ReactElement {
  const { name, chapterOf, draft, update, render = (chapter) => <Blocks blocks={blocksOf(chapter)} /> } = props;
  const plan = useDeferredValue(props.plan);
  const { value: chapter = null, error: obstacle } = useMemo(
    () => attempt(() => plan && chapterOf(plan)),
    [plan, chapterOf],
  );
  const exporter = useExportButtons(props.plan && chapter && { plan: props.plan, name: chapter.title, part: name });

  return (
    <Panel title={PART_TITLES[name]} actions={exporter.buttons}>
      <ErrorAlert error={exporter.error} />
      {props.children}
      <IncludeCheckbox name={name} label="Include this in the plan’s own report" draft={draft} update={update} />
      {obstacle && (
        <Alert role="status" color="blue" p="xs">
          {obstacle.message}
        </Alert>
      )}
      <LastResult isValid={plan !== null} result={chapter}>
        {render}
      </LastResult>
    </Panel>
  );
}
