import { Group, Text } from '@mantine/core';
import { Fragment, type ReactElement } from 'react';
import type { BarChart as Drawing } from '../../shared/explain/charts';
import { useThemed } from './chart-colours';
import { ChartTable } from './chart-table';

type Dataset = Drawing['configuration']['data']['datasets'][number];

function colourOf({ backgroundColor }: Dataset, row: number): string {
  return String(Array.isArray(backgroundColor) ? backgroundColor[row] : backgroundColor);
}

/** Drawn with CSS, so that long names wrap on a narrow screen and the first page does without Chart.js. */
export function BarChart({ chart }: { chart: Drawing }): ReactElement {
  const { datasets } = useThemed(chart.configuration.data);
  const table = chart.toTable();
  const longest = Math.max(...datasets.flatMap(({ data }) => data.flat())) || 1;
  const percent = (value: number): string => `${(100 * value) / longest}%`;
  const bar = (dataset: Dataset, row: number): ReactElement => {
    const [from = 0, to = 0] = dataset.data[row] ?? [];
    return (
      <div
        className="bar"
        style={{ marginLeft: percent(from), width: percent(to - from), background: colourOf(dataset, row) }}
      />
    );
  };
  return (
    <div>
      <div role="img" aria-label={chart.description}>
        <div className="bars">
          {table.rows.map(([name, ...values], row) => (
            <Fragment key={row}>
              <div className="bar-name" style={{ gridRow: `span ${datasets.length}` }}>
                {name}
              </div>
              {datasets.map((dataset, at) => (
                <Fragment key={at}>
                  <div className="bar-value">{values[at]}</div>
                  <div>{bar(dataset, row)}</div>
                </Fragment>
              ))}
              <div className="bar-gap" />
            </Fragment>
          ))}
        </div>
        <Group gap="md" style={{ rowGap: 0 }}>
          {datasets.map(
            (dataset, at) =>
              dataset.label && (
                <Text key={at} size="xs">
                  <span className="swatch" style={{ background: colourOf(dataset, 0) }} /> {dataset.label}
                </Text>
              ),
          )}
        </Group>
      </div>
      <ChartTable toTable={() => table} />
    </div>
  );
}
