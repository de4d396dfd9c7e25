import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { ErrorAlert } from '../components/error-alert';
import { Loading } from '../components/loading';
import { Panel } from '../components/panel';
import { TextLink } from '../components/text-link';
import { formatTime } from '../format-time';
import { ChangesTable } from './changes-table';
import { useVersions } from './queries';

export function History({ id }: { id: string }): ReactElement {
  const { data, error, isPending, refetch } = useVersions(id);
  return (
    <Panel title="History">
      <ErrorAlert error={error} onRetry={refetch} />
      {isPending && <Loading />}
      {data?.items.map(({ version, createdAt, changes }) => (
        <div key={version}>
          <Text size="sm">
            <TextLink to={`/devices/${id}@${version}`}>Version {version}</TextLink>,{' '}
            {createdAt ? formatTime(createdAt) : 'built in'}
          </Text>
          {changes.length > 0 && <ChangesTable title={`Changes in version ${version}`} changes={changes} />}
        </div>
      ))}
    </Panel>
  );
}
