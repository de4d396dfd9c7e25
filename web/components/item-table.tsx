import { Table } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { explainer, type Explain } from '../glossary/explain';
import { TableScroll } from './table-scroll';

export type Column<Item> = [
  heading: string,
  cell: (item: Item, explain: Explain) => ReactNode,
  kind?: 'numeric' | 'actions',
];

interface ItemTableProps<Item> {
  label: string;
  /** The first names the item. */
  columns: readonly Column<Item>[];
  items: readonly Item[];
  /** By default, an item is known by its place. */
  keyOf?: (item: Item) => string;
  isCurrent?: (item: Item) => boolean;
}

/** Things to choose from or act on, one to a row. On a narrow screen each row wraps, so that nothing is out of sight. */
export function ItemTable<Item>({ label, columns, items, keyOf, isCurrent }: ItemTableProps<Item>): ReactElement {
  const explain = explainer();
  return (
    <TableScroll label={label}>
      <Table className="item-table">
        <Table.Thead>
          <Table.Tr>
            {columns.map(([heading, , kind]) => (
              <Table.Th key={heading} ta={kind === 'numeric' ? 'right' : 'left'}>
                {explain(heading)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {items.map((item, row) => (
            <Table.Tr key={keyOf?.(item) ?? row} bg={isCurrent?.(item) ? 'var(--headroom-highlight)' : undefined}>
              {columns.map(([heading, cell, kind]) => (
                <Table.Td key={heading} className={kind} data-heading={heading}>
                  {cell(item, explain)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </TableScroll>
  );
}
