import type { ReactElement } from 'react';
import { table } from '../../shared/explain/blocks';
import type { Change } from '../../shared/explain/sheet-changes';
import { DataTable } from '../components/data-table';

export function ChangesTable({ title, changes }: { title: string; changes: readonly Change[] }): ReactElement {
  const rows = changes.map(({ label, from, to }) => [label, from, to]);
  return <DataTable table={table(title, ['Changed', 'From', 'To'], rows)} />;
}
