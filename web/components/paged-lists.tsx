/** Long lists, shown a page at a time, whether the server or the browser holds them. */
import { Pagination, Text } from '@mantine/core';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { Page, Paging } from '../../shared/api/stored';
import { useWithoutDeleted } from '../undo/deletion';
import { ErrorAlert, Loading, Updating } from './status';
import { ItemTable, type Column } from './tables';

const PAGE_SIZE = 50;

/** @param page Counted from 1. */
export function pagingOf(page: number): Paging {
  return { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
}

interface ListTableProps<Item> {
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
  // After the last page's only entry is deleted, that page no longer exists.
  useEffect(() => {
    if (page > pages) onPage(pages);
  }, [page, pages, onPage]);

  return (
    <>
      <ErrorAlert error={list.error} onRetry={list.refetch} />
      {list.isPending && <Loading />}
      {shown?.total === 0 && <Text c="dimmed">{props.whenEmpty}</Text>}
      {shown && shown.total > 0 && (
        <Updating isBusy={list.isFetching}>
          <ItemTable label={label} columns={[...columns, ...actions]} items={shown.items} keyOf={({ id }) => id} />
        </Updating>
      )}
      {pages > 1 && <Pagination withControls={false} total={pages} value={page} onChange={onPage} />}
    </>
  );
}

interface PagedListProps<Item> extends Omit<ListTableProps<Item>, 'list' | 'page' | 'onPage'> {
  load: (paging: Paging) => Promise<Page<Item>>;
}

/** Fetches its own pages, for a list without a search. Its label is also its key in the cache. */
export function PagedList<Item extends { id: string }>({ load, ...table }: PagedListProps<Item>): ReactElement {
  const [page, setPage] = useState(1);
  const list = useQuery({
    queryKey: [table.label, page],
    queryFn: () => load(pagingOf(page)),
    placeholderData: keepPreviousData,
  });
  return <ListTable {...table} list={list} page={page} onPage={setPage} />;
}

interface Paged<Item> {
  shown: readonly Item[];
  /** The index of the first one shown. */
  start: number;
  pager: ReactElement | null;
  turnTo: (index: number) => void;
}

/** Shows a long list a page at a time, which keeps thousands of rows quick. */
export function usePaged<Item>(items: readonly Item[], size: number, label: string): Paged<Item> {
  const [wanted, setPage] = useState(1);
  const total = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(wanted, total);
  const start = (page - 1) * size;
  const controls = { total, value: page, onChange: setPage, withControls: false, size: 'sm' };
  return {
    shown: items.slice(start, start + size),
    start,
    pager: total > 1 ? <Pagination {...controls} role="group" aria-label={`Pages of ${label}`} /> : null,
    turnTo: (index) => setPage(Math.floor(index / size) + 1),
  };
}
