import { Group, SegmentedControl, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { FirewallCosts } from '../../../shared/devices/costs';
import { COST_AS_RATE, MICROSECONDS } from '../../fields/notations';
import { explained } from '../../glossary/explain';
import { FigureField } from './figure-field';

const FIELDS = [
  { field: 'tcpFirstSeconds', rates: 'New TCP sessions/s', costs: 'TCP first packet (µs)' },
  { field: 'tcpSubsequentSeconds', rates: 'TCP packets/s', costs: 'TCP later packet (µs)' },
  { field: 'udpFirstSeconds', rates: 'New UDP sessions/s', costs: 'UDP first packet (µs)' },
  { field: 'udpSubsequentSeconds', rates: 'UDP packets/s', costs: 'UDP later packet (µs)' },
] as const;

interface FirewallFormProps {
  costs: FirewallCosts;
  onChange: (costs: FirewallCosts) => void;
}

export function FirewallForm({ costs, onChange }: FirewallFormProps): ReactElement {
  const [givenAs, setGivenAs] = useState<'rates' | 'costs'>('rates');
  return (
    <Stack gap={6}>
      <Group justify="space-between" gap="xs">
        <Text size="xs" c="dimmed" flex="1 1 240px">
          {explained(
            'The highest rate without loss for each kind of packet on its own: first packets, which make new sessions, and later packets. A cost is 1 / that rate.',
          )}
        </Text>
        <SegmentedControl
          aria-label="Firewall figures given as"
          size="xs"
          data={[
            { value: 'rates', label: 'Rates' },
            { value: 'costs', label: 'Costs' },
          ]}
          value={givenAs}
          onChange={setGivenAs}
        />
      </Group>
      <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs">
        {FIELDS.map(({ field, ...labels }) => (
          <FigureField
            key={field}
            path={`device.firewall.${field}`}
            label={labels[givenAs]}
            notation={givenAs === 'rates' ? COST_AS_RATE : MICROSECONDS}
            figure={costs[field]}
            onChange={(figure) => onChange({ ...costs, [field]: figure })}
          />
        ))}
      </SimpleGrid>
    </Stack>
  );
}
