import { Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { Entry } from '../../shared/api/stored';
import { LIMITS } from '../../shared/base/limits';
import { nameSchema } from '../../shared/base/schema';
import { withdrawals } from '../api/accounts';
import { FormDialog } from '../components/dialog';

interface RenameProps {
  label: string;
  current: string;
  rename: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function RenameDialog({ label, current, rename, onClose }: RenameProps): ReactElement {
  const [name, setName] = useState(current);
  const error = nameSchema.safeParse(name).error?.issues[0]?.message;
  const confirm = { label: 'Rename', disabled: error !== undefined };
  return (
    <FormDialog title={`Rename ${current}`} confirm={confirm} action={() => rename(name)} onClose={onClose}>
      <TextInput data-autofocus label={label} value={name} error={error} onChange={(e) => setName(e.target.value)} />
    </FormDialog>
  );
}

export function WithdrawDialog({ item, onClose }: { item: Entry; onClose: () => void }): ReactElement {
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title={`Withdraw ${item.name}?`}
      confirm={{ label: 'Withdraw', color: 'red.9', disabled: reason.trim() === '' }}
      action={() => withdrawals.withdraw(item.id, reason)}
      onClose={onClose}
    >
      <Text size="sm">
        It leaves the public catalogue until you reinstate it. Plans that use it keep their own copy.
      </Text>
      <TextInput
        data-autofocus
        label="Reason"
        description="The vendor sees it."
        maxLength={LIMITS.noteLength}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
    </FormDialog>
  );
}
