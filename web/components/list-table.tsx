import { Pagination, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import type { Page, Paging } from '../../shared/api/stored';
import { useWithoutDeleted } from '../undo/deletion';
import { ErrorAlert } from './error-alert';
import { ItemTable, type Column } from './item-table';
import { Loading } from './loading';

const PAGE_SIZE = 50;

/** @param page Counted from 1. */
export function pagingOf(page: number): Paging {
  return { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
}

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
  const actions: Column<Item>[] = renderActions ? [['Actions', renderActions, 'actions']] : [];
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
        <ItemTable label={label} columns={[...columns, ...actions]} items={shown.items} keyOf={({ id }) => id} />
      )}
      {pages > 1 && <Pagination withControls={false} total={pages} value={page} onChange={onPage} />}
    </>
  );
}
