import { Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { EVIDENCE_LABELS, type Sheet } from '../../shared/devices/sheet';
import { MAX_PAGE_SIZE, type Entry, type Stored } from '../../shared/stored';
import type { Collection } from '../api/client';
import { READ_ONLY, useList } from '../api/queries';
import { EvidenceBadge } from './evidence-badge';
import { Picker } from '../planner/picker';

type Listed = Entry & Partial<Pick<Sheet, 'evidence'>>;

function groupOf({ evidence, builtIn }: Listed): string {
  if (evidence) return EVIDENCE_LABELS[evidence];
  return builtIn ? 'Built in' : 'Saved';
}

interface StoredPickerProps<Document> {
  label: string;
  collection: Collection<Document, Listed>;
  picked: Pick<Entry, 'id'> | null;
  onPick: (stored: Stored<Document>) => void;
}

/** Chooses a built-in or saved document, and fetches it. */
export function StoredPicker<Document>(props: StoredPickerProps<Document>): ReactElement {
  const { label, collection, picked, onPick } = props;
  const list = useList(collection, { limit: MAX_PAGE_SIZE });
  const pick = useMutation({ ...READ_ONLY, mutationFn: collection.get, onSuccess: (stored) => onPick(stored) });
  const evidence = list.data?.items.find(({ id }) => id === picked?.id)?.evidence;
  return (
    <Group align="flex-end">
      <Picker
        label={label}
        choices={(list.data?.items ?? []).map((entry) => ({ ...entry, group: groupOf(entry) }))}
        pickedId={picked?.id}
        onPick={pick.mutate}
        error={pick.error ?? list.error}
      />
      {evidence && <EvidenceBadge evidence={evidence} />}
    </Group>
  );
}
