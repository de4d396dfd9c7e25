import { BarElement, CategoryScale, Chart, LinearScale } from 'chart.js';
import type { ReactElement } from 'react';
import { Bar } from 'react-chartjs-2';
import type { BarChart as Drawing } from '../../shared/report/charts';
import { useThemed } from './chart-colours';
import { ChartTable } from './chart-table';

Chart.register(BarElement, CategoryScale, LinearScale);

export function BarChart({ chart }: { chart: Drawing }): ReactElement {
  const { data, options } = useThemed(chart.configuration);
  return (
    <div>
      <div style={{ position: 'relative', height: chart.heightPixels }}>
        <Bar aria-label={chart.description} data={data} options={options} />
      </div>
      <ChartTable toTable={chart.toTable} />
    </div>
  );
}
