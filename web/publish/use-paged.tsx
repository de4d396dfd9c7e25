import { Pagination } from '@mantine/core';
import { useState, type ReactElement } from 'react';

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
