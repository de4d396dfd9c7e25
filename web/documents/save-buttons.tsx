import { Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Entry } from '../../shared/api/stored';
import type { Pin } from '../../shared/catalogue/versions';
import type { Sheet } from '../../shared/devices/sheet';
import type { Profile } from '../../shared/traffic/profile';
import { pinOf, saveCopy, type Collection } from '../api/documents';
import { useSession, useStored } from '../api/queries';
import { hasStatus } from '../api/transport';
import { ActionButton } from '../components/buttons';
import { ErrorAlert, onDemand } from '../components/status';
import { useHasFaultUnder } from '../fields/fields';
import { nameOf } from './picker';

const ConflictDialog = onDemand(async () => (await import('./conflict-dialog')).ConflictDialog);

interface SaveButtonsProps<Document, Item extends Entry> {
  collection: Collection<Document, Item>;
  /** The document's path in the plan. */
  path: 'device' | 'traffic';
  document: Document;
  from: Pin | null;
  onSaved: (pin: Pin) => void;
  /** Puts the newest version of a stored document into the plan. */
  onOpen: (id: string) => void;
}

/** Saves the plan's device or traffic on its own, for use in other plans. */
export function SaveButtons<Document extends Sheet | Profile, Item extends Entry>(
  props: SaveButtonsProps<Document, Item>,
): ReactElement {
  const { collection, document, from } = props;
  const { noun } = collection;
  const stored = useStored(collection, from?.id);
  const original = stored.data?.editable && !hasStatus(stored.error, 404) ? stored.data : undefined;
  const base = original ? from : null;

  /** @returns `null` if someone has saved a newer version. A name that is taken is also a 409, but is thrown. */
  const replace = (over: Pin, saved: Document): Promise<Item | null> =>
    collection.replace(over, saved).catch(async (error: unknown) => {
      if (hasStatus(error, 409) && (await collection.get(over.id)).version !== over.version) return null;
      throw error;
    });
  const save = useMutation({
    mutationFn: ({ over, saved }: { over: Pin | null; saved: Document }) =>
      over ? replace(over, saved) : collection.create(saved),
    onSuccess: (entry) => entry && props.onSaved(pinOf(entry)),
  });
  const copy = useMutation({
    mutationFn: (id: string) => saveCopy(collection, id, document),
    onSuccess: ({ id }) => props.onOpen(id),
  });

  // A vendor's new sheets, and its changes to published ones, are public at once.
  const publishesNew = useSession().account?.role === 'vendor' && noun === 'device';
  const verb = (isPublic: boolean): string => (isPublic ? 'Publish' : 'Save');
  const disabled = useHasFaultUnder(props.path) || stored.isLoading || save.isPending || copy.isPending;
  const button = { variant: 'default', size: 'xs', disabled };
  return (
    <>
      <Group gap="xs">
        <ActionButton {...button} onClick={() => save.mutate({ over: base, saved: document })}>
          {verb(original?.published ?? publishesNew)} {noun}
        </ActionButton>
        {original?.name === nameOf(document) ? (
          <ActionButton {...button} onClick={() => copy.mutate(original.id)}>
            Save as a copy
          </ActionButton>
        ) : (
          original && (
            <ActionButton {...button} onClick={() => save.mutate({ over: null, saved: document })}>
              {verb(publishesNew)} as a new {noun}
            </ActionButton>
          )
        )}
        <Text size="xs" c="dimmed" role="status">
          {save.data && save.variables?.saved === document && `Saved as ${save.data.name}.`}
        </Text>
      </Group>
      <ErrorAlert error={save.error ?? copy.error} />
      {base && save.data === null && (
        <ConflictDialog
          noun={noun}
          saveCopy={async () => props.onOpen((await saveCopy(collection, base.id, document)).id)}
          loadNewer={async () => props.onOpen(base.id)}
          onClose={save.reset}
        />
      )}
    </>
  );
}
