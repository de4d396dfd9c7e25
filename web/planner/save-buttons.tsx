import { Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Pin } from '../../shared/plans/plan';
import type { Entry } from '../../shared/stored';
import type { Collection } from '../api/client';
import { ErrorAlert } from '../components/error-alert';
import { pinOf } from './draft';
import { useHasFaultUnder } from './fields';

interface SaveButtonsProps<Document, Item extends Entry> {
  collection: Collection<Document, Item>;
  /** The document's path in the plan. */
  path: 'device' | 'traffic';
  document: Document;
  from: Pin | null;
  entries: readonly Entry[];
  onSaved: (pin: Pin) => void;
}

/** Saves the plan's device or traffic on its own, for use in other plans. */
export function SaveButtons<Document, Item extends Entry>(props: SaveButtonsProps<Document, Item>): ReactElement {
  const { collection, document, from } = props;
  const save = useMutation({
    mutationFn: ({ base, saved }: { base: Pin | null; saved: Document }) =>
      base === null ? collection.create(saved) : collection.replace(base, saved),
    onSuccess: (entry) => props.onSaved(pinOf(entry)),
  });
  // A copy of an older version must not overwrite what was saved since.
  const original = props.entries.find(
    ({ id, version, editable }) => editable && id === from?.id && version === from.version,
  );
  const button = { variant: 'default', size: 'xs', disabled: useHasFaultUnder(props.path) || save.isPending };
  return (
    <>
      <Group gap="xs">
        <Button {...button} onClick={() => save.mutate({ base: original ?? null, saved: document })}>
          Save {collection.noun}
        </Button>
        {original && (
          <Button {...button} onClick={() => save.mutate({ base: null, saved: document })}>
            Save as a new {collection.noun}
          </Button>
        )}
        <Text size="xs" c="dimmed" role="status">
          {save.isSuccess && save.variables.saved === document && `Saved as ${save.data.name}.`}
        </Text>
      </Group>
      <ErrorAlert error={save.error} />
    </>
  );
}
