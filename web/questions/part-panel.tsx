import { Alert } from '@mantine/core';
import { useDeferredValue, useMemo, type ReactElement, type ReactNode } from 'react';
import { blocksOf, type Answer } from '../../shared/explain/answer';
import type { Plan } from '../../shared/plans/plan';
import { QUESTION_TITLES, type QuestionName } from '../../shared/questions/choices';
import { attempt } from '../attempt';
import { Blocks } from '../components/blocks';
import { ErrorAlert } from '../components/error-alert';
import { Panel } from '../components/panel';
import { useExportButtons } from '../planner/export-buttons';
import { IncludeCheckbox } from '../planner/report-parts';
import { LastResult } from '../planner/result/last-result';
import type { ViewProps } from '../planner/views';

interface PartPanelProps<Shown extends Answer> extends ViewProps {
  name: QuestionName;
  /** Keep it the same between renders. An `InputError` from it says what is still needed. */
  answerOf: (plan: Plan) => Shown;
  /** The part's settings. */
  children?: ReactNode;
  /** For a part that shows more than its blocks. */
  render?: (answer: Shown) => ReactNode;
}

/** One further question about the plan: its settings, its answer and its exports. */
export function PartPanel<Shown extends Answer>(props: PartPanelProps<Shown>): ReactElement {
  const { name, answerOf, draft, update, render = (answer) => <Blocks blocks={blocksOf(answer)} /> } = props;
  const plan = useDeferredValue(props.plan);
  const { value: answer = null, error: obstacle } = useMemo(
    () => attempt(() => plan && answerOf(plan)),
    [plan, answerOf],
  );
  const exporter = useExportButtons(props.plan && answer && { plan: props.plan, name: answer.title, part: name });

  return (
    <Panel title={QUESTION_TITLES[name]} actions={exporter.buttons}>
      <ErrorAlert error={exporter.error} />
      {props.children}
      <IncludeCheckbox name={name} label="Include this in the plan’s own report" draft={draft} update={update} />
      {obstacle && (
        <Alert role="status" color="blue" p="xs">
          {obstacle.message}
        </Alert>
      )}
      <LastResult isValid={plan !== null} result={answer}>
        {render}
      </LastResult>
    </Panel>
  );
}
