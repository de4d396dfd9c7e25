import { SimpleGrid } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { seriesTable, trafficCharts } from '../../../shared/explain/time-charts';
import type { TimeSeries } from '../../../shared/traffic/slices';
import { Fold } from '../../components/containers';
import { LineChart } from '../../components/line-chart';
import { DataTable } from '../../components/tables';

export const SeriesCharts = memo(function SeriesCharts({ series }: { series: TimeSeries }): ReactElement {
  const table = seriesTable(series);
  return (
    <div role="group" aria-label="Traffic over time">
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs" verticalSpacing={4}>
        {trafficCharts(series).map((chart) => (
          <LineChart key={chart.title} chart={chart} />
        ))}
      </SimpleGrid>
      <Fold title="Median and highest levels">
        <DataTable table={table} />
      </Fold>
    </div>
  );
});
