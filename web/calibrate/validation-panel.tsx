import { Text } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { formatList } from '../../shared/base/format';
import { validationFacts, validationTable, type Validation } from '../../shared/questions/calibration';
import { DataTable } from '../components/data-table';
import { Figures } from '../components/figures';
import { Panel } from '../components/panel';
import { Warnings } from '../components/warnings';
import { RunsChart } from './runs-chart';

export const ValidationPanel = memo(function ValidationPanel({ validation }: { validation: Validation }): ReactElement {
  const table = validationTable(validation);
  const outliers = validation.runs.filter(({ isOutlier }) => isOutlier).map(({ run }) => run);
  return (
    <Panel title={table.title}>
      <Figures facts={validationFacts(validation)} />
      <Warnings warnings={validation.warnings.map(({ message }) => message)} />
      <RunsChart runs={validation.runs} />
      {outliers.length > 0 && (
        <Text size="sm">
          <b>Worth measuring again:</b> {formatList(outliers)}.
        </Text>
      )}
      <DataTable table={table} />
    </Panel>
  );
});
