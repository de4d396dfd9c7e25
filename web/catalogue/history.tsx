import { Anchor, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { ErrorAlert } from '../components/error-alert';
import { Panel } from '../components/panel';
import { ChangesTable } from './changes-table';
import { useVersions } from './queries';

export function History({ id }: { id: string }): ReactElement {
  const { data, error } = useVersions(id);
  return (
    <Panel title="History">
      <ErrorAlert error={error} />
      {data?.items.map(({ version, createdAt, changes }) => (
        <div key={version}>
          <Text size="sm">
            <Anchor component={Link} to={`/devices/${id}@${version}`} underline="always" inherit>
              Version {version}
            </Anchor>
            ,{' '}
            {createdAt
              ? new Date(createdAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })
              : 'built in'}
          </Text>
          {changes.length > 0 && <ChangesTable title={`Changes in version ${version}`} changes={changes} />}
        </div>
      ))}
    </Panel>
  );
}
