import type { ReactElement } from 'react';
import type { ReportTable } from '../../shared/explain/blocks';
import { DataTable } from './data-table';
import { Fold } from './fold';

interface ChartTableProps {
  toTable: () => ReportTable;
}

function Rows({ toTable }: ChartTableProps): ReactElement {
  return <DataTable table={toTable()} />;
}

/** The table behind a chart. A recording's is long, so it is made only when opened. */
export function ChartTable({ toTable }: ChartTableProps): ReactElement {
  return (
    <Fold title="Show as a table" className="aside chart-table">
      <Rows toTable={toTable} />
    </Fold>
  );
}
