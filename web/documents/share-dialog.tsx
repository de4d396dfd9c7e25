import { Button, Group, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { Entry } from '../../shared/api/stored';
import { links } from '../api/accounts';
import { useWrite } from '../api/writing';
import { ActionButton } from '../components/buttons';
import { CopyField, Dialog } from '../components/forms';
import { ErrorAlert } from '../components/status';

interface ShareProps {
  noun: string;
  item: Entry;
  onClose: () => void;
}

export function ShareDialog({ noun, item, onClose }: ShareProps): ReactElement {
  const [{ isShared, token }, setLink] = useState<{ isShared: boolean; token?: string }>({ isShared: item.shared });
  const change = useWrite({
    mutationFn: async (to: 'create' | 'revoke') => {
      if (to === 'create') return { isShared: true, ...(await links.create(noun, item.id)) };
      await links.revoke(noun, item.id);
      return { isShared: false };
    },
    onSuccess: setLink,
  });
  const unshared = change.isSuccess ? 'The link no longer works.' : 'It has no link.';
  return (
    <Dialog title={`Share ${item.name}`} onClose={onClose}>
      <Text size="sm">
        Anyone with the link can open a copy of this {noun} as it was last saved, without signing in. They cannot change
        yours.
      </Text>
      {token ? (
        <CopyField
          key={token}
          autoFocus
          label="Link"
          description="Copy it now. It is shown only this once."
          value={`${location.origin}/shared/${token}`}
        />
      ) : (
        <Text size="sm" fw={500} role="status">
          {isShared ? 'It has a link, which cannot be shown again. A new link replaces it.' : unshared}
        </Text>
      )}
      <ErrorAlert error={change.error} />
      <Group justify="flex-end" gap="xs">
        {isShared && (
          <ActionButton variant="default" disabled={change.isPending} onClick={() => change.mutate('revoke')}>
            Revoke link
          </ActionButton>
        )}
        {token ? (
          <Button onClick={onClose}>Done</Button>
        ) : (
          <ActionButton loading={change.isPending} onClick={() => change.mutate('create')}>
            {isShared ? 'Replace link' : 'Create link'}
          </ActionButton>
        )}
      </Group>
    </Dialog>
  );
}
