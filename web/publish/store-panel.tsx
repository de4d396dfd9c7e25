/** The last step of publishing: previews what the sheets predict and what storing them would change. */
import { Box, Group, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, useMemo, type ReactElement, type ReactNode } from 'react';
import type { Upload, UploadPreview } from '../../shared/api/stored';
import { formatBitRate, formatCount, UNKNOWN } from '../../shared/base/format';
import { PRESETS } from '../../shared/catalogue/presets';
import { deviceName, type Sheet } from '../../shared/devices/sheet';
import { boundedRate, boundOf } from '../../shared/explain/summary';
import { estimateOrNull } from '../../shared/model/assess';
import type { Profile } from '../../shared/traffic/profile';
import { useSession, type SessionState } from '../api/queries';
import { ask } from '../api/transport';
import { EvidenceBadge } from '../components/blocks';
import { ActionButton, TextLink } from '../components/buttons';
import { Panel } from '../components/containers';
import { usePaged } from '../components/paged-lists';
import { ErrorAlert } from '../components/status';
import { ItemTable, type Column } from '../components/tables';
import { SignInForm } from '../session/sign-in';

type Item = UploadPreview['items'][number];

/** Between them: a real mix, small packets, short flows and long flows. */
const SHOWN_IDS = ['office', 'imix', 'rfc9411-connections-1k', 'rfc9411-throughput-64k'];
const SHOWN_PRESETS = PRESETS.filter(({ id }) => SHOWN_IDS.includes(id));

function changeOf({ change, version, withdrawn }: Item): string {
  const label = { new: 'New', version: `New version (${version})`, unchanged: 'Unchanged' }[change];
  return withdrawn === null ? label : `${label}, hidden until an administrator reinstates it`;
}

function Capacity({ sheet, traffic }: { sheet: Sheet; traffic: Profile }): ReactNode {
  const estimate = useMemo(() => estimateOrNull(sheet, traffic), [sheet, traffic]);
  if (!estimate) return UNKNOWN;
  const [low, high] = [estimate.range.lowBitsPerSecond, estimate.range.highBitsPerSecond];
  return (
    <>
      {boundedRate(estimate.capacity.bitsPerSecond, estimate)}
      {low < high && !boundOf(estimate) && (
        <Text size="xs" c="dimmed">
          {formatBitRate(low, 2)} to {formatBitRate(high, 2)}
        </Text>
      )}
    </>
  );
}

interface Row {
  sheet: Sheet;
  item: Item | undefined;
}

function nameOf({ sheet, item }: Row): string {
  return item?.name ?? deviceName(sheet);
}

function linksTo(row: Row): ReactElement {
  return (
    <>
      <TextLink to={`/devices/${row.item?.id}`}>{nameOf(row)}</TextLink>
      {' · '}
      <TextLink to={`/?device=${row.item?.id}`}>Plan with it</TextLink>
    </>
  );
}

const COLUMNS: Column<Row>[] = [
  ['Evidence', ({ sheet, item }) => <EvidenceBadge evidence={(item ?? sheet).evidence} />],
  ['Change', ({ item }) => (item ? changeOf(item) : '–')],
  ...SHOWN_PRESETS.map(({ document }): Column<Row> => [
    document.name,
    ({ sheet }) => <Capacity sheet={sheet} traffic={document} />,
    'numeric',
  ]),
];

interface PreviewTableProps {
  sheets: readonly Sheet[];
  /** What the server makes of each sheet, once it has said. */
  items: readonly Item[] | undefined;
  isStored: boolean;
}

function PreviewTable({ sheets, items, isStored }: PreviewTableProps): ReactElement {
  const { shown, start, pager } = usePaged(sheets, 20, 'sheets');
  const rows = shown.map((sheet, index) => ({ sheet, item: items?.[start + index] }));
  return (
    <>
      <ItemTable
        label="What the sheets predict"
        columns={[['Device', isStored ? linksTo : nameOf], ...COLUMNS]}
        items={rows}
      />
      {pager}
    </>
  );
}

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
