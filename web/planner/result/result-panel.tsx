import type { ReactElement } from 'react';
import { ErrorAlert } from '../../components/error-alert';
import { Panel } from '../../components/panel';
import type { Evaluation } from '../evaluate';
import { useExportButtons } from '../export-buttons';
import { Answer } from './answer';
import { LastResult } from './last-result';
import { Workings } from './workings';

export function ResultPanel({ evaluation: { plan, report, obstacle } }: { evaluation: Evaluation }): ReactElement {
  const exporter = useExportButtons(plan && report && { plan, name: plan.name });
  return (
    <Panel title="Result" actions={exporter.buttons}>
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
