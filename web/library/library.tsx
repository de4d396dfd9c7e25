/** The list of one kind of saved document: search it, open one, or act on one. */
import { Anchor, Group, Pagination, Paper, Stack, Table, Text, TextInput, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router';
import { LIMITS } from '../../shared/limits';
import type { Entry } from '../../shared/stored';
import type { Collection } from '../api/client';
import { useList } from '../api/queries';
import { ErrorAlert } from '../components/error-alert';
import { TableScroll } from '../components/table-scroll';
import { RowActions } from './row-actions';

const PAGE_SIZE = 50;

interface LibraryProps<Document, Item extends Entry> {
  title: string;
  collection: Collection<Document, Item>;
  /** Leaves out the built-in ones. */
  savedOnly?: boolean;
  columns: [heading: string, cell: (item: Item) => string][];
  linkTo: (item: Item) => string;
  whenEmpty: string;
  children?: ReactNode;
}

function savedAt({ updatedAt }: Entry): string {
  return updatedAt ? new Date(updatedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }) : 'Built in';
}

export function Library<Document, Item extends Entry>(props: LibraryProps<Document, Item>): ReactElement {
  const { title, collection, columns } = props;
  useDocumentTitle(`${title} · Headroom`);
  const [{ q, page }, setView] = useState({ q: '', page: 1 });
  const filter = props.savedOnly ? { builtIn: false } : {};
  const list = useList(collection, { q, ...filter, limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE });
  const pages = Math.max(1, Math.ceil((list.data?.total ?? 0) / PAGE_SIZE));
  // Deleting the last entry of the last page leaves that page behind.
  if (list.data && page > pages) setView({ q, page: pages });

  return (
    <Stack gap="sm">
      <Group justify="space-between">
        <Title order={1} size="h3">
          {title}
        </Title>
        <TextInput
          type="search"
          aria-label={`Search ${title.toLowerCase()}`}
          placeholder="Search"
          maxLength={LIMITS.nameLength}
          value={q}
          onChange={(event) => setView({ q: event.target.value, page: 1 })}
        />
      </Group>
      {props.children}
      <ErrorAlert error={list.error} />
      {list.isPending && <Text c="dimmed">Loading…</Text>}
      {list.data?.total === 0 && <Text c="dimmed">{q === '' ? props.whenEmpty : 'Nothing matches this search.'}</Text>}
      {list.data && list.data.total > 0 && (
        <Paper withBorder radius="md" className="panel">
          <TableScroll label={title}>
            <Table miw={720}>
              <Table.Thead>
                <Table.Tr>
                  {['Name', ...columns.map(([heading]) => heading), 'Saved', 'Actions'].map((heading) => (
                    <Table.Th key={heading}>{heading}</Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {list.data.items.map((item) => (
                  <Table.Tr key={item.id}>
                    <Table.Td maw={420}>
                      <Anchor component={Link} to={props.linkTo(item)} size="sm" fw={500}>
                        {item.name}
                      </Anchor>
                    </Table.Td>
                    {columns.map(([heading, cell]) => (
                      <Table.Td key={heading} maw={320}>
                        {cell(item)}
                      </Table.Td>
                    ))}
                    <Table.Td>{savedAt(item)}</Table.Td>
                    <Table.Td w={1}>
                      <RowActions collection={collection} item={item} />
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </TableScroll>
        </Paper>
      )}
      {pages > 1 && (
        <Pagination withControls={false} total={pages} value={page} onChange={(to) => setView({ q, page: to })} />
      )}
    </Stack>
  );
}
