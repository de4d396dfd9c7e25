/** Predicted against measured runs, for the terminal and the page. */
import type { Validation } from '../calibrate/validate';
import { formatCount, formatNumber, formatPercent } from '../format';
import { table, type Facts, type ReportTable } from './table';

function formatError(error: number): string {
  return error < 1e-4 ? 'under 0.01%' : formatPercent(error, 2);
}

export function validationFacts({ runs, medianError, worstError }: Validation): Facts {
  const leftOut = runs.filter(({ isLeftOut }) => isLeftOut).length;
  return [
    [
      'Runs',
      `${formatNumber(runs.length)}${leftOut > 0 ? `, of which ${formatNumber(leftOut)} predicted without themselves` : ''}`,
    ],
    ['Median error', formatError(medianError)],
    ['Worst error', formatError(worstError)],
    ['Outliers', formatCount(runs.filter(({ isOutlier }) => isOutlier).length, 'run')],
  ];
}

export function validationTable({ basis, runs }: Validation): ReportTable {
  const shown = (seconds: number, packets: number): string =>
    basis === 'cpu-time' ? `${formatNumber(seconds)} s` : `${formatNumber(packets / seconds)} packets/s`;
  return table(
    'Predicted against measured',
    ['Run', '>Predicted', '>Measured', '>Capacity error', 'Remark'],
    runs.map(({ run, packets, predictedSeconds, measuredSeconds, capacityError, isOutlier }) => [
      run,
      shown(predictedSeconds, packets),
      shown(measuredSeconds, packets),
      `${capacityError >= 0 ? '+' : ''}${(100 * capacityError).toFixed(1)}%`,
      isOutlier ? 'outlier' : '',
    ]),
  );
}
