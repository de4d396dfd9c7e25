import { Anchor, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { FEATURE_LABELS } from '../../shared/devices/configurations';
import { formatBitRate, formatPrice, UNKNOWN } from '../../shared/format';
import type { DeviceEntry } from '../../shared/stored';
import { REFERENCE_TRAFFIC } from '../../shared/traffic/reference';
import { devices } from '../api/client';
import { EvidenceBadge } from '../components/evidence-badge';
import { TableScroll } from '../components/table-scroll';
import { explainer } from '../glossary/explain';
import { RowActions } from '../library/row-actions';

interface DeviceTableProps {
  label: string;
  items: readonly DeviceEntry[];
  /** The one whose page this is. */
  currentId?: string;
}

export function DeviceTable({ label, items, currentId }: DeviceTableProps): ReactElement {
  const hasActions = currentId === undefined;
  const explain = explainer();
  return (
    <TableScroll label={label}>
      <Table miw={760}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th miw={200}>Device</Table.Th>
            <Table.Th>{explain('Evidence')}</Table.Th>
            <Table.Th>Switched on</Table.Th>
            <Table.Th ta="right">{explain(`On ${REFERENCE_TRAFFIC.name}`)}</Table.Th>
            <Table.Th ta="right">Price</Table.Th>
            {hasActions && <Table.Th>Actions</Table.Th>}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {items.map((item) => (
            <Table.Tr key={item.id} bg={item.id === currentId ? 'var(--headroom-highlight)' : undefined}>
              <Table.Td maw={420}>
                <Anchor
                  component={Link}
                  to={`/devices/${item.id}`}
                  size="sm"
                  fw={500}
                  aria-current={item.id === currentId && 'page'}
                >
                  {item.name}
                </Anchor>
                {item.withdrawn !== null && (
                  <Text size="xs" c="var(--mantine-color-error)">
                    Withdrawn: {item.withdrawn}
                  </Text>
                )}
              </Table.Td>
              <Table.Td>
                <EvidenceBadge evidence={item.evidence} />
              </Table.Td>
              <Table.Td>{explain(item.features.map((feature) => FEATURE_LABELS[feature]).join(', '))}</Table.Td>
              <Table.Td className="numeric">
                {item.referenceBitsPerSecond === null ? UNKNOWN : formatBitRate(item.referenceBitsPerSecond)}
              </Table.Td>
              <Table.Td className="numeric">{item.price ? formatPrice(item.price) : UNKNOWN}</Table.Td>
              {hasActions && (
                <Table.Td w={1}>
                  <RowActions collection={devices} item={item} />
                </Table.Td>
              )}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </TableScroll>
  );
}
