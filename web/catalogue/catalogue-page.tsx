/** The catalogue: search, filter and sort it. The address holds the choices, so that a search can be linked to. */
import { Button, Group, NativeSelect, Pagination, Paper, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { Link, NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router';
import { deviceQuerySchema, type DeviceSort } from '../../shared/api/stored';
import { formatCount } from '../../shared/base/format';
import { LIMITS } from '../../shared/base/limits';
import { FEATURE_LABELS } from '../../shared/devices/configurations';
import { EVIDENCE_LABELS } from '../../shared/devices/sheet';
import { useDevices, useSession } from '../api/queries';
import { Page } from '../components/containers';
import { ErrorAlert, Updating } from '../components/status';
import { useWithoutDeleted } from '../undo/deletion';
import { DeviceTable } from './device-table';

const PAGE_SIZE = 50;

const SORT_LABELS: Record<DeviceSort, string> = {
  newest: 'Newest first',
  name: 'Name',
  capacity: 'Highest capacity',
  price: 'Lowest price',
};

const FILTERS: { name: string; label: string; options: Record<string, string> }[] = [
  { name: 'evidence', label: 'Evidence', options: { '': 'Any', ...EVIDENCE_LABELS } },
  { name: 'feature', label: 'Switched on', options: { '': 'Any', ...FEATURE_LABELS } },
  { name: 'mine', label: 'Whose', options: { '': "Anyone's", true: 'Mine' } },
  { name: 'sort', label: 'Sort by', options: SORT_LABELS },
];

export function CataloguePage(): ReactElement {
  const [address, setAddress] = useSearchParams();
  // A copy of the address's choices. The router updates the address a moment late, which would lose keystrokes.
  const [choices, setChoices] = useState(() => Object.fromEntries(address));
  const { key } = useLocation();
  const isChosenHere = useNavigationType() === NavigationType.Replace;
  const [lastKey, setLastKey] = useState(key);
  if (key !== lastKey) {
    setLastKey(key);
    if (!isChosenHere) setChoices(Object.fromEntries(address));
  }
  const choose = (name: string, value: string): void => {
    const chosen = Object.entries({ ...choices, offset: '', [name]: value }).filter(([, text]) => text !== '');
    setChoices(Object.fromEntries(chosen));
    setAddress(chosen, { replace: true });
  };
  const query = { ...(deviceQuerySchema.safeParse(choices).data ?? { offset: 0 }), limit: PAGE_SIZE };
  const { data: found, error, isPending, isFetching, refetch } = useDevices(query);
  const data = useWithoutDeleted(found);
  const needsSignIn = useSession().isAnonymous && choices.mine === 'true';
  const pages = Math.ceil((data?.total ?? 0) / PAGE_SIZE);

  const upload = (
    <Button component={Link} to="/publish">
      Upload a cost sheet
    </Button>
  );
  return (
    <Page title="Devices" actions={upload}>
      <Group gap="xs" align="flex-end">
        <TextInput
          type="search"
          label="Search devices"
          placeholder="Vendor or model"
          flex="2 1 220px"
          maxLength={LIMITS.nameLength}
          value={choices.q ?? ''}
          onChange={({ target }) => choose('q', target.value)}
        />
        {FILTERS.map(({ name, label, options }) => (
          <NativeSelect
            key={name}
            label={label}
            flex="1 1 150px"
            data={Object.entries(options).map(([value, text]) => ({ value, label: text }))}
            value={choices[name] ?? Object.keys(options)[0]}
            onChange={({ target }) => choose(name, target.value)}
          />
        ))}
      </Group>
      <ErrorAlert error={error} onRetry={refetch} />
      <Text size="sm" c="dimmed" role="status">
        {isPending && 'Loading…'}
        {data?.total === 0 && (needsSignIn ? 'Sign in to see your own devices.' : 'Nothing matches this search.')}
        {data &&
          data.total > 0 &&
          `${formatCount(data.total, 'sheet')}. Each is one configuration of a device. Where only a datasheet is known, the real capacity may be far lower.`}
      </Text>
      {data && data.items.length > 0 && (
        <Paper withBorder radius="md" className="panel">
          <Updating isBusy={isFetching}>
            <DeviceTable label="Devices" items={data.items} />
          </Updating>
        </Paper>
      )}
      {(pages > 1 || query.offset > 0) && (
        <Pagination
          withControls={false}
          total={pages}
          value={query.offset / PAGE_SIZE + 1}
          onChange={(page) => choose('offset', String((page - 1) * PAGE_SIZE))}
        />
      )}
    </Page>
  );
}
