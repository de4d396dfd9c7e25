import { Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Entry } from '../../shared/api/stored';
import { useSession } from '../accounts/session';
import { withdrawals } from '../api/accounts';
import type { Collection } from '../api/client';
import { ErrorAlert } from '../components/error-alert';
import { RowButton } from '../components/row-button';
import { downloadDocument } from '../download';
import { deleteWithUndo } from '../undo/deletion';
import { RenameDialog, WithdrawDialog } from './dialogs';
import { ShareDialog } from './share-dialog';

interface RowActionsProps<Document, Item extends Entry> {
  collection: Collection<Document, Item>;
  /** A device is renamed by its model. */
  item: Entry & { model?: string };
  onDuplicated?: (copy: Item) => void;
  /** Leaves a page that shows only this document. */
  beforeDelete?: () => unknown;
}

/** What this visitor may do with a stored document, with the dialogs for it. Every cached query is refreshed after. */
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
