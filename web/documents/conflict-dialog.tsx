import { Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useWrite } from '../api/writing';
import { ActionButton } from '../components/buttons';
import { Dialog } from '../components/forms';
import { ErrorAlert } from '../components/status';

interface ConflictProps {
  noun: string;
  saveCopy: () => Promise<unknown>;
  loadNewer: () => Promise<unknown>;
  onClose: () => void;
}

export function ConflictDialog({ noun, saveCopy, loadNewer, onClose }: ConflictProps): ReactElement {
  const choice = useWrite({ mutationFn: (run: () => Promise<unknown>) => run(), onSuccess: onClose });
  return (
    <Dialog title={`This ${noun} has a newer version`} onClose={onClose}>
      <Text size="sm">
        It was saved again after you opened it, by someone else or in another tab. Your changes are not saved, because
        they would overwrite those.
      </Text>
      <Text size="sm">A copy keeps both. Loading the newer version discards your changes.</Text>
      <ErrorAlert error={choice.error} />
      <Group justify="flex-end" gap="xs">
        <ActionButton variant="default" disabled={choice.isPending} onClick={() => choice.mutate(loadNewer)}>
          Load the newer version
        </ActionButton>
        <ActionButton disabled={choice.isPending} onClick={() => choice.mutate(saveCopy)}>
          Save as a copy
        </ActionButton>
      </Group>
    </Dialog>
  );
}
