import { Chart, Legend, LogarithmicScale } from 'chart.js';
import type { ReactElement } from 'react';
import { curveChart, curveTable, type Curves } from '../../shared/report/curves';
import { DataTable } from './data-table';
import { LineChart } from './line-chart';

Chart.register(Legend, LogarithmicScale);
// Registering a legend would otherwise give one to every chart.
Chart.defaults.plugins.legend.display = false;

/** A chart, with its table behind it. */
export function CurveFigure({ curves }: { curves: Curves }): ReactElement {
  return (
    <div style={{ minWidth: 0 }}>
      <LineChart chart={curveChart(curves)} />
      <details>
        <summary>Show as a table</summary>
        <DataTable table={curveTable(curves)} />
      </details>
    </div>
  );
}
