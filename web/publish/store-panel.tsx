/** The last step of publishing: previews what the sheets predict and what storing them would change. */
import { Box, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useId, type ReactElement } from 'react';
import { formatCount } from '../../shared/base/format';
import type { Sheet } from '../../shared/devices/sheet';
import { addDevices, previewDevices } from '../api/documents';
import { useSession, type SessionState } from '../api/queries';
import { useWrite } from '../api/writing';
import { ActionButton } from '../components/buttons';
import { Panel } from '../components/containers';
import { ErrorAlert } from '../components/status';
import { PreviewTable } from '../documents/sheet-preview';
import { storedText } from '../documents/sheet-storing';
import { SignInForm } from '../session/sign-in';

function wordingFor({ accounts, account }: SessionState): { action: string; effect: string } {
  if (account?.vendor) {
    return { action: 'Publish', effect: `Anyone will see them, as sheets of ${account.vendor}.` };
  }
  return accounts
    ? { action: 'Add to my devices', effect: 'They stay private unless you share them.' }
    : { action: 'Add to the catalogue', effect: 'They are kept on this server.' };
}

/** Its parent makes a new one whenever the sheets change. */
export function StorePanel({ sheets }: { sheets: readonly Sheet[] }): ReactElement {
  const session = useSession();
  const { action, effect } = wordingFor(session);
  const audience = session.account?.vendor ? 'public' : 'private';
  const store = useWrite({ mutationFn: () => addDevices(sheets, audience) });
  const dryRun = useQuery({
    queryKey: ['dry run', useId(), session.account?.id],
    queryFn: () => previewDevices(sheets, audience),
    enabled: !session.isPending && !session.isAnonymous && !store.isPending && !store.isSuccess,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const outcome = store.data ?? dryRun.data;
  const isStoredAlready = outcome?.items.every(({ change }) => change === 'unchanged');

  let status = isStoredAlready ? 'All of these are stored already.' : `All are stored, or none. ${effect}`;
  if (dryRun.isLoading) status = 'Comparing them with what is stored…';
  if (store.data) status = storedText(store.data.items, ({ length }) => formatCount(length, 'sheet'));

  return (
    <Panel title={`3. ${session.isAnonymous ? 'Sign in to store' : action}`}>
      <Text size="sm">
        {formatCount(sheets.length, 'sheet')}, one for each configuration of a device, with the capacity and the range
        that it predicts.
      </Text>
      <PreviewTable sheets={sheets} items={outcome?.items} isStored={store.isSuccess} />
      <ErrorAlert error={store.error} />
      <ErrorAlert error={dryRun.error} onRetry={dryRun.refetch} />
      {session.isAnonymous ? (
        <Box maw={360}>
          <SignInForm invitation="Sign in to publish these as a vendor, or to keep them as your own devices." />
        </Box>
      ) : (
        <Group gap="sm">
          <ActionButton
            loading={store.isPending}
            disabled={store.isSuccess || !dryRun.isSuccess || isStoredAlready}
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
