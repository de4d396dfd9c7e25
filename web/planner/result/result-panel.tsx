import type { ReactElement } from 'react';
import { ErrorAlert } from '../../components/error-alert';
import { Panel } from '../../components/panel';
import type { Evaluation } from '../evaluate';
import { useExportButtons } from '../export-buttons';
import { ReportParts } from '../report-parts';
import type { ViewProps } from '../views';
import { Answer } from './answer';
import { LastResult } from './last-result';
import { Workings } from './workings';

export function ResultPanel({
  evaluation,
  ...editing
}: Omit<ViewProps, 'plan'> & { evaluation: Evaluation }): ReactElement {
  const { plan, report, obstacle } = evaluation;
  const exporter = useExportButtons(plan && report && { plan, name: plan.name });
  return (
    <Panel title="Result" actions={exporter.buttons}>
      <ReportParts {...editing} />
      <ErrorAlert error={obstacle ?? exporter.error} />
      <LastResult isValid={plan !== null} result={report}>
        {(shown) => (
          <>
            <Answer report={shown} plan={plan} />
            <Workings report={shown} />
          </>
        )}
      </LastResult>
    </Panel>
  );
}
