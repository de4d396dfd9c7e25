import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Page, Paging } from '../../shared/api/stored';
import { ListTable, pagingOf, type ListTableProps } from '../components/list-table';

interface PagedListProps<Item> extends Omit<ListTableProps<Item>, 'list' | 'page' | 'onPage'> {
  load: (paging: Paging) => Promise<Page<Item>>;
}

/** A list with no search of its own. Its label names it in the cache too. */
export function PagedList<Item extends { id: string }>({ load, ...table }: PagedListProps<Item>): ReactElement {
  const [page, setPage] = useState(1);
  const list = useQuery({
    queryKey: [table.label, page],
    queryFn: () => load(pagingOf(page)),
    placeholderData: keepPreviousData,
  });
  return <ListTable {...table} list={list} page={page} onPage={setPage} />;
}
