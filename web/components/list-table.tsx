import { Pagination, Table, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import type { Page, Paging } from '../../shared/stored';
import { useWithoutDeleted } from '../undo/deletion';
import { ErrorAlert } from './error-alert';
import { Loading } from './loading';
import { TableScroll } from './table-scroll';

const PAGE_SIZE = 50;
/** Any narrower, and the table had better scroll. */
const COLUMN_PIXELS = 150;

/** @param page Counted from 1. */
export function pagingOf(page: number): Paging {
  return { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
}

export type Column<Item> = [heading: string, cell: (item: Item) => ReactNode];

export interface ListTableProps<Item> {
  label: string;
  list: UseQueryResult<Page<Item>>;
  columns: Column<Item>[];
  renderActions?: (item: Item) => ReactNode;
  whenEmpty: string;
  page: number;
  onPage: (page: number) => void;
}

/** One page of a list from the server, or why there is none. */
export function ListTable<Item extends { id: string }>(props: ListTableProps<Item>): ReactElement {
  const { label, list, columns, renderActions, page, onPage } = props;
  const shown = useWithoutDeleted(list.data);
  const pages = list.data ? Math.max(1, Math.ceil(list.data.total / PAGE_SIZE)) : page;
  // Deleting the last entry of the last page leaves that page behind.
  useEffect(() => {
    if (page > pages) onPage(pages);
  }, [page, pages, onPage]);

  return (
    <>
      <ErrorAlert error={list.error} onRetry={list.refetch} />
      {list.isPending && <Loading />}
      {shown?.total === 0 && <Text c="dimmed">{props.whenEmpty}</Text>}
      {shown && shown.total > 0 && (
        <TableScroll label={label}>
          <Table miw={COLUMN_PIXELS * (columns.length + (renderActions ? 2 : 0))}>
            <Table.Thead>
              <Table.Tr>
                {columns.map(([heading]) => (
                  <Table.Th key={heading}>{heading}</Table.Th>
                ))}
                {renderActions && <Table.Th>Actions</Table.Th>}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {shown.items.map((item) => (
                <Table.Tr key={item.id}>
                  {columns.map(([heading, cell]) => (
                    <Table.Td key={heading} maw={380}>
                      {cell(item)}
                    </Table.Td>
                  ))}
                  {renderActions && <Table.Td w={1}>{renderActions(item)}</Table.Td>}
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </TableScroll>
      )}
      {pages > 1 && <Pagination withControls={false} total={pages} value={page} onChange={onPage} />}
    </>
  );
}
