import { Text } from '@mantine/core';
import { Chart, LinearScale, LineElement, PointElement } from 'chart.js';
import type { ReactElement } from 'react';
import { Line } from 'react-chartjs-2';
import type { LineChart as Drawing } from '../../shared/explain/charts';
import { useThemed } from './chart-colours';
import { ChartTable } from './chart-table';

Chart.register(LinearScale, LineElement, PointElement);

export function LineChart({
  chart: { title, description, heightPixels, configuration, toTable },
}: {
  chart: Drawing;
}): ReactElement {
  const { data, options } = useThemed(configuration);
  return (
    <div style={{ minWidth: 0 }}>
      <Text size="xs" c="dimmed">
        {title}
      </Text>
      <div style={{ position: 'relative', height: heightPixels }}>
        <Line aria-label={description} data={data} options={options} />
      </div>
      <ChartTable toTable={toTable} />
    </div>
  );
}
