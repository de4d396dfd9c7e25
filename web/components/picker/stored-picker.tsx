import { Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Stored } from '../../../shared/api/stored';
import { deviceName, type Sheet } from '../../../shared/devices/sheet';
import type { Profile } from '../../../shared/traffic/profile';
import type { Collection } from '../../api/client';
import { READ_ONLY } from '../../api/queries';
import { EvidenceBadge } from '../evidence-badge';
import type { Listed } from './choices';
import { Picker } from './picker';

interface StoredPickerProps<Document> {
  label: string;
  collection: Collection<Document, Listed>;
  picked: Document | null | undefined;
  onPick: (stored: Stored<Document>) => void;
}

export function nameOf(document: Sheet | Profile): string {
  return 'model' in document ? deviceName(document) : document.name;
}

/** Chooses a built-in or saved document, and fetches it. */
export function StoredPicker<Document extends Sheet | Profile>(props: StoredPickerProps<Document>): ReactElement {
  const { label, collection, onPick } = props;
  const picked: Sheet | Profile | null = props.picked ?? null;
  const pick = useMutation({ ...READ_ONLY, mutationFn: collection.get, onSuccess: (stored) => onPick(stored) });
  return (
    <Group align="flex-end">
      <Picker
        label={label}
        collection={collection}
        pickedName={picked && nameOf(picked)}
        onPick={pick.mutate}
        error={pick.error}
      />
      {picked && 'evidence' in picked && <EvidenceBadge evidence={picked.evidence} />}
    </Group>
  );
}
