import { Box, Group, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, type ReactElement } from 'react';
import type { Upload, UploadPreview } from '../../shared/api/stored';
import { formatCount } from '../../shared/base/format';
import type { Sheet } from '../../shared/devices/sheet';
import { useSession, type SessionState } from '../accounts/session';
import { SignInForm } from '../accounts/sign-in-form';
import { ask } from '../api/transport';
import { ActionButton } from '../components/action-button';
import { ErrorAlert } from '../components/error-alert';
import { Panel } from '../components/panel';
import { PreviewTable } from './preview-table';

function wordingFor({ accounts, account }: SessionState): { action: string; effect: string; done: string } {
  if (account?.vendor) {
    return { action: 'Publish', effect: `Anyone will see them, as sheets of ${account.vendor}.`, done: 'Published' };
  }
  return accounts
    ? { action: 'Add to my devices', effect: 'They stay private unless you share them.', done: 'Added' }
    : { action: 'Add to the catalogue', effect: 'They are kept on this server.', done: 'Added' };
}

function countChanged({ items }: UploadPreview): number {
  return items.filter(({ change }) => change !== 'unchanged').length;
}

/** Its parent makes a new one whenever the sheets change. */
export function StorePanel({ sheets }: { sheets: readonly Sheet[] }): ReactElement {
  const session = useSession();
  const { action, effect, done } = wordingFor(session);
  const store = useMutation({ mutationFn: () => ask<Upload>('POST', '/devices', sheets) });
  const dryRun = useQuery({
    queryKey: ['dry run', useId(), session.account?.id],
    queryFn: () => ask<UploadPreview>('POST', '/devices?dryRun=true', sheets),
    enabled: !session.isPending && !session.isAnonymous && !store.isPending && !store.isSuccess,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const outcome = store.data ?? dryRun.data;
  const changed = outcome && countChanged(outcome);

  let status = changed === 0 ? 'All of these are stored already.' : `All are stored, or none. ${effect}`;
  if (dryRun.isLoading) status = 'Comparing them with what is stored…';
  if (store.isSuccess) status = `${done} ${formatCount(countChanged(store.data), 'sheet')}.`;

  return (
    <Panel title={`3. ${session.isAnonymous ? 'Sign in to store' : action}`}>
      <Text size="sm">
        {formatCount(sheets.length, 'sheet')}, one for each configuration of a device, with the capacity and the range
        that it predicts.
      </Text>
      <PreviewTable sheets={sheets} items={outcome?.items} isStored={store.isSuccess} />
      <ErrorAlert error={store.error ?? dryRun.error} />
      {session.isAnonymous ? (
        <Box maw={360}>
          <SignInForm invitation="Sign in to publish these as a vendor, or to keep them as your own devices." />
        </Box>
      ) : (
        <Group gap="sm">
          <ActionButton
            loading={store.isPending}
            disabled={store.isSuccess || dryRun.isPending || changed === 0}
            onClick={() => store.mutate()}
          >
            {action}
          </ActionButton>
          <Text size="sm" role="status" fw={store.isSuccess ? 600 : undefined}>
            {status}
          </Text>
        </Group>
      )}
    </Panel>
  );
}
