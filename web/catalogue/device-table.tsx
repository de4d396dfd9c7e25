import { Anchor, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { DeviceEntry } from '../../shared/api/stored';
import { formatBitRate, formatPrice, UNKNOWN } from '../../shared/base/format';
import { FEATURE_LABELS } from '../../shared/devices/configurations';
import { REFERENCE_TRAFFIC } from '../../shared/traffic/profile';
import { devices } from '../api/documents';
import { EvidenceBadge } from '../components/blocks';
import { ItemTable, type Column } from '../components/tables';
import { RowActions } from '../documents/row-actions';

interface DeviceTableProps {
  label: string;
  items: readonly DeviceEntry[];
  /** The one whose page this is. */
  currentId?: string;
}

function DeviceName({ item, isCurrent }: { item: DeviceEntry; isCurrent: boolean }): ReactElement {
  return (
    <>
      <Anchor component={Link} to={`/devices/${item.id}`} size="sm" fw={500} aria-current={isCurrent && 'page'}>
        {item.name}
      </Anchor>
      {item.withdrawn !== null && (
        <Text size="xs" c="var(--mantine-color-error)">
          Withdrawn: {item.withdrawn}
        </Text>
      )}
    </>
  );
}

export function DeviceTable({ label, items, currentId }: DeviceTableProps): ReactElement {
  const isCurrent = ({ id }: DeviceEntry): boolean => id === currentId;
  const columns: Column<DeviceEntry>[] = [
    ['Device', (item) => <DeviceName item={item} isCurrent={isCurrent(item)} />],
    ['Evidence', ({ evidence }) => <EvidenceBadge evidence={evidence} />],
    ['Switched on', ({ features }, explain) => explain(features.map((feature) => FEATURE_LABELS[feature]).join(', '))],
    [
      `Capacity on ${REFERENCE_TRAFFIC.name}`,
      ({ referenceBitsPerSecond: rate }) => (rate === null ? UNKNOWN : formatBitRate(rate)),
      'numeric',
    ],
    ['Price', ({ price }) => (price ? formatPrice(price) : UNKNOWN), 'numeric'],
  ];
  if (currentId === undefined)
    columns.push(['Actions', (item) => <RowActions collection={devices} item={item} />, 'actions']);
  return <ItemTable label={label} columns={columns} items={items} keyOf={({ id }) => id} isCurrent={isCurrent} />;
}
