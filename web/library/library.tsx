/** The list of one kind of saved document: search it, open one, or act on one. */
import { Anchor, Group, Paper, Stack, TextInput, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { LIMITS } from '../../shared/limits';
import type { Entry } from '../../shared/stored';
import type { Collection } from '../api/client';
import { useList } from '../api/queries';
import { ErrorAlert } from '../components/error-alert';
import { formatTime, ListTable, pagingOf, type Column } from '../components/list-table';
import { RowActions } from './row-actions';

interface LibraryProps<Document, Item extends Entry> {
  title: string;
  collection: Collection<Document, Item>;
  /** Leaves out the built-in ones. */
  savedOnly?: boolean;
  columns: Column<Item>[];
  linkTo: (item: Item) => string;
  whenEmpty: string;
  /** Stands beside the search. */
  action?: { button: ReactElement; error: Error | null };
}

function nameColumn<Item extends Entry>(linkTo: (item: Item) => string): Column<Item> {
  return [
    'Name',
    (item) => (
      <Anchor component={Link} to={linkTo(item)} size="sm" fw={500}>
        {item.name}
      </Anchor>
    ),
  ];
}

function savedAt({ updatedAt, shared }: Entry): string {
  if (updatedAt === null) return 'Built in';
  return shared ? `${formatTime(updatedAt)}, shared by a link` : formatTime(updatedAt);
}

export function Library<Document, Item extends Entry>(props: LibraryProps<Document, Item>): ReactElement {
  const { title, collection, columns } = props;
  useDocumentTitle(`${title} · Headroom`);
  const [{ q, page }, setView] = useState({ q: '', page: 1 });
  const filter = props.savedOnly ? { builtIn: false } : {};
  const list = useList(collection, { q, ...filter, ...pagingOf(page) });

  return (
    <Stack gap="sm">
      <Group justify="space-between">
        <Title order={1} size="h3">
          {title}
        </Title>
        <Group gap="xs">
          <TextInput
            type="search"
            aria-label={`Search ${title.toLowerCase()}`}
            placeholder="Search"
            maxLength={LIMITS.nameLength}
            value={q}
            onChange={(event) => setView({ q: event.target.value, page: 1 })}
          />
          {props.action?.button}
        </Group>
      </Group>
      <ErrorAlert error={props.action?.error} />
      <Paper withBorder radius="md" p="xs" className="panel">
        <Stack gap="sm">
          <ListTable
            label={title}
            list={list}
            columns={[nameColumn(props.linkTo), ...columns, ['Saved', savedAt]]}
            renderActions={(item) => <RowActions collection={collection} item={item} />}
            whenEmpty={q === '' ? props.whenEmpty : 'Nothing matches this search.'}
            page={page}
            onPage={(to) => setView({ q, page: to })}
          />
        </Stack>
      </Paper>
    </Stack>
  );
}
