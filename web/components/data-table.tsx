import { Table } from '@mantine/core';
import type { ReactElement } from 'react';
import type { ReportTable } from '../../shared/explain/blocks';
import { explainer } from '../glossary/explain';
import { TableScroll } from './table-scroll';

export function DataTable({ table: { title, columns, rows } }: { table: ReportTable }): ReactElement {
  const classOf = (index: number): string | undefined => (columns[index]?.isNumeric ? 'numeric' : undefined);
  const explain = explainer();
  return (
    <TableScroll label={title}>
      <Table fz="xs" horizontalSpacing={6} verticalSpacing={4}>
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ heading }, index) => (
              <Table.Th key={heading} ta={columns[index]?.isNumeric ? 'right' : 'left'}>
                {explain(heading)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((cells, row) => (
            <Table.Tr key={row}>
              {cells.map((cell, index) => (
                <Table.Td key={index} className={classOf(index)}>
                  {explain(cell)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </TableScroll>
  );
}
