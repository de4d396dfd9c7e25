import { Chart, Legend, LogarithmicScale } from 'chart.js';
import type { ReactElement } from 'react';
import { curveChart, type Curves } from '../../shared/explain/curves';
import { LineChart } from './line-chart';

Chart.register(Legend, LogarithmicScale);
// Registering a legend would otherwise give one to every chart.
Chart.defaults.plugins.legend.display = false;

export function CurveFigure({ curves }: { curves: Curves }): ReactElement {
  return <LineChart chart={curveChart(curves)} />;
}
