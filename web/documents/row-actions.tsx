/** The buttons beside a stored document, such as Rename and Delete, with their dialogs. */
import { Group, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Entry } from '../../shared/api/stored';
import { LIMITS } from '../../shared/base/limits';
import { nameSchema } from '../../shared/base/schema';
import { withdrawals } from '../api/accounts';
import type { Collection } from '../api/documents';
import { useSession } from '../api/queries';
import { RowButton } from '../components/buttons';
import { FormDialog } from '../components/forms';
import { ErrorAlert } from '../components/status';
import { downloadDocument } from '../lib/download';
import { deleteWithUndo } from '../undo/deletion';
import { ShareDialog } from './share-dialog';

interface RenameProps {
  label: string;
  current: string;
  rename: (name: string) => Promise<unknown>;
  onClose: () => void;
}

function RenameDialog({ label, current, rename, onClose }: RenameProps): ReactElement {
  const [name, setName] = useState(current);
  const error = nameSchema.safeParse(name).error?.issues[0]?.message;
  const confirm = { label: 'Rename', disabled: error !== undefined };
  return (
    <FormDialog title={`Rename ${current}`} confirm={confirm} action={() => rename(name)} onClose={onClose}>
      <TextInput data-autofocus label={label} value={name} error={error} onChange={(e) => setName(e.target.value)} />
    </FormDialog>
  );
}

function WithdrawDialog({ item, onClose }: { item: Entry; onClose: () => void }): ReactElement {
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

interface RowActionsProps<Document, Item extends Entry> {
  collection: Collection<Document, Item>;
  /** A device is renamed by its model. */
  item: Entry & { model?: string };
  onDuplicated?: (copy: Item) => void;
  /** For a page that shows only this document, to navigate away first. */
  beforeDelete?: () => unknown;
}

/** Offers only what this visitor may do. */
export function RowActions<Document, Item extends Entry>(props: RowActionsProps<Document, Item>): ReactElement {
  const { collection, item } = props;
  const { noun } = collection;
  const { accounts, account, isAnonymous } = useSession();
  // The entry as it was when the dialog opened, so that a change made meanwhile is a conflict.
  const [dialog, setDialog] = useState<{ type: 'rename' | 'share' | 'withdraw'; item: typeof item } | null>(null);
  const action = useMutation({ mutationFn: (run: () => Promise<unknown>) => run() });
  const onClose = (): void => setDialog(null);

  const duplicate = async (): Promise<void> => {
    const copy = await collection.duplicate(item.id);
    props.onDuplicated?.(copy);
  };
  const downloadJson = async (): Promise<void> => {
    const { document } = await collection.get(`${item.id}@${item.version}`);
    downloadDocument(document, item.name);
  };
  const remove = async (): Promise<void> => {
    await props.beforeDelete?.();
    const consequence = noun === 'plan' ? 'Links to it will stop working.' : 'Plans that use it keep their own copy.';
    deleteWithUndo(item, consequence, collection.delete);
  };

  const moderates = item.published && account?.role === 'administrator';
  const buttons: [action: string, isOffered: boolean, onClick: () => void][] = [
    ['Duplicate', !isAnonymous, () => action.mutate(duplicate)],
    [noun === 'plan' ? 'Export' : 'Download', true, () => action.mutate(downloadJson)],
    ['Rename', item.editable, () => setDialog({ type: 'rename', item })],
    ['Share', item.editable && accounts && !item.published, () => setDialog({ type: 'share', item })],
    ['Withdraw', moderates && item.withdrawn === null, () => setDialog({ type: 'withdraw', item })],
    ['Reinstate', moderates && item.withdrawn !== null, () => action.mutate(() => withdrawals.reinstate(item.id))],
    ['Delete', item.editable, () => void remove()],
  ];

  return (
    <Stack gap={6}>
      <Group gap={6} className="row-buttons">
        {buttons.map(
          ([label, isOffered, onClick]) =>
            isOffered && <RowButton key={label} action={label} name={item.name} onClick={onClick} />,
        )}
      </Group>
      <ErrorAlert error={action.error} />
      {dialog?.type === 'rename' && (
        <RenameDialog
          label={noun === 'device' ? 'Model' : 'Name'}
          current={dialog.item.model ?? dialog.item.name}
          rename={(name) => collection.rename(dialog.item, name)}
          onClose={onClose}
        />
      )}
      {dialog?.type === 'share' && <ShareDialog noun={noun} item={item} onClose={onClose} />}
      {dialog?.type === 'withdraw' && <WithdrawDialog item={item} onClose={onClose} />}
    </Stack>
  );
}
