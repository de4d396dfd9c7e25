import type { ReactElement } from 'react';
import type { Change } from '../../shared/devices/changes';
import { table } from '../../shared/report/table';
import { DataTable } from '../components/data-table';

export function ChangesTable({ title, changes }: { title: string; changes: readonly Change[] }): ReactElement {
  const rows = changes.map(({ label, from, to }) => [label, from, to]);
  return <DataTable table={table(title, ['Changed', 'From', 'To'], rows)} />;
}
