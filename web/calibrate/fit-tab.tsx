/** Fits a cost sheet to a dropped table of measured runs. */
import { Button, Group, Loader, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { testPlan } from '../../shared/calibrate/test-plan';
import { fileNameFor } from '../../shared/explain/report';
import { Columns, Panel } from '../components/containers';
import { DropZone } from '../components/drop-zone';
import { ErrorAlert } from '../components/status';
import { download } from '../lib/download';
import { useWorker, type Job } from '../lib/use-worker';
import type { FitMessage } from './fit.worker';
import { useDroppedRuns, type RunsFile } from './runs-file';
import { SheetPanel } from './sheet-panel';
import { ValidationPanel } from './validation-panel';

const FIT: Job<FitMessage> = {
  start: () => new Worker(new URL('./fit.worker.ts', import.meta.url), { type: 'module' }),
  failure: { type: 'failed', message: 'The fit could not run. Reload the page and try again.' },
};

/** Fits the runs in a worker, which stops when they change. `null` until it answers. */
function useFit(file: RunsFile | null): FitMessage | null {
  const last = useWorker(FIT, file);
  return last?.request === file ? last.answer : null;
}

const ENGINES = [
  ['firewall', 'Firewall test plan'],
  ['ips', 'IPS test plan'],
] as const;

export function FitTab(): ReactElement {
  const { file, error, drop, clear } = useDroppedRuns('calibrate.fit');
  const answer = useFit(file);
  const calibration = answer?.type === 'done' ? answer.calibration : null;
  return (
    <Columns result={calibration && <ValidationPanel validation={calibration.validation} />}>
      <Panel title="Measured runs">
        <Text size="sm">
          A test plan lists the runs to make on a traffic generator. Fill in what each run measured, and Headroom fits
          the device’s costs to them.
        </Text>
        <Group gap="xs">
          {ENGINES.map(([engine, label]) => (
            <Button
              key={engine}
              size="xs"
              variant="default"
              onClick={() => download(new Blob([testPlan(engine)], { type: 'text/csv' }), fileNameFor(label, 'csv'))}
            >
              {label}
            </Button>
          ))}
        </Group>
        <DropZone
          title="Drop a table of runs here"
          hint="CSV, TSV or XLSX, with each run’s CPU time or highest loss-free rate. It stays in this browser."
          buttonLabel="Choose runs"
          onFiles={drop}
        />
        {file && !answer && (
          <Group gap="xs" role="status">
            <Loader size="xs" />
            <Text size="sm">Fitting {file.name}…</Text>
            <Button size="compact-xs" variant="default" onClick={clear}>
              Cancel
            </Button>
          </Group>
        )}
        <ErrorAlert error={answer?.type === 'failed' ? answer : error} />
      </Panel>
      {calibration && <SheetPanel title="Fitted sheet" sheet={calibration.sheet} />}
    </Columns>
  );
}
