import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { PeakReport } from '../../../shared/explain/peaks';
import { DataTable } from '../../components/data-table';
import { LineChart } from '../../components/line-chart';

export function PeakLoad({ peaks: { chart, table, note } }: { peaks: PeakReport }): ReactElement {
  return (
    <>
      <LineChart chart={chart} />
      <DataTable table={table} />
      <Text size="xs" c="dimmed">
        {note}
      </Text>
    </>
  );
}
