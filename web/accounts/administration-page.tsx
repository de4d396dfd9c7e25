import { Anchor, Tabs, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { AuditAction } from '../../shared/api/accounts';
import type { DeviceEntry } from '../../shared/api/stored';
import { EVIDENCE_LABELS } from '../../shared/devices/sheet';
import { listAudit } from '../api/accounts';
import { devices } from '../api/documents';
import { useSession } from '../api/queries';
import { Page, Panel } from '../components/containers';
import { PagedList } from '../components/paged-lists';
import { formatTime, type Column } from '../components/tables';
import { RowActions } from '../documents/row-actions';
import { AccountsPanel } from './accounts-panel';
import { TokensPanel } from './tokens-panel';

const ACTION_LABELS: Record<AuditAction, string> = {
  publish: 'Published',
  'new-version': 'Published a new version',
  delete: 'Deleted',
  withdraw: 'Withdrew',
  reinstate: 'Reinstated',
  'create-token': 'Created a token',
  'revoke-token': 'Revoked a token',
  'create-account': 'Created an account',
  'change-account': 'Changed an account',
  'change-password': 'Changed a password',
};

const SHEET_COLUMNS: Column<DeviceEntry>[] = [
  [
    'Sheet',
    ({ id, name }) => (
      <Anchor component={Link} to={`/devices/${id}`} size="sm" fw={500}>
        {name}
      </Anchor>
    ),
  ],
  ['Evidence', ({ evidence }) => EVIDENCE_LABELS[evidence]],
  ['Version', ({ version }) => version],
  ['State', ({ withdrawn }) => (withdrawn === null ? 'Published' : `Withdrawn: ${withdrawn}`)],
];

function SheetsPanel(): ReactElement {
  return (
    <Panel title="Published sheets">
      <PagedList
        label="List of published sheets"
        load={(paging) => devices.list({ ...paging, builtIn: false, mine: false })}
        columns={SHEET_COLUMNS}
        renderActions={(item) => <RowActions collection={devices} item={item} />}
        whenEmpty="No vendor has published a sheet yet."
      />
    </Panel>
  );
}

function AuditPanel(): ReactElement {
  return (
    <Panel title="Audit log">
      <PagedList
        label="List of events"
        load={listAudit}
        columns={[
          ['When', ({ at }) => formatTime(at)],
          ['Who', ({ actor }) => actor],
          ['Did', ({ action }) => ACTION_LABELS[action]],
          ['To', ({ subject }) => subject],
          ['Detail', ({ detail }) => detail],
        ]}
        whenEmpty="Nothing has happened yet."
      />
    </Panel>
  );
}

const TABS = [
  { value: 'accounts', label: 'Accounts', panel: <AccountsPanel /> },
  { value: 'tokens', label: 'Tokens', panel: <TokensPanel vendor={null} /> },
  { value: 'sheets', label: 'Sheets', panel: <SheetsPanel /> },
  { value: 'audit', label: 'Audit log', panel: <AuditPanel /> },
] as const;

export function AdministrationPage(): ReactElement {
  const { account } = useSession();
  const [search, setSearch] = useSearchParams();
  const shown = TABS.find(({ value }) => value === search.get('tab')) ?? TABS[0];
  return (
    <Page title="Administration">
      {account?.role === 'administrator' ? (
        <Tabs value={shown.value} onChange={(tab) => tab && setSearch({ tab }, { replace: true })}>
          <Tabs.List mb="md">
            {TABS.map(({ value, label }) => (
              <Tabs.Tab key={value} value={value}>
                {label}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value={shown.value}>{shown.panel}</Tabs.Panel>
        </Tabs>
      ) : (
        <Text>This page is for the administrators of a server with accounts.</Text>
      )}
    </Page>
  );
}
