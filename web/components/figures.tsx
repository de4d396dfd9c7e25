import { Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Facts } from '../../shared/explain/blocks';
import { explainer } from '../glossary/explain';

/** A row of small labelled figures. */
export function Figures({ facts }: { facts: Facts }): ReactElement {
  const explain = explainer();
  return (
    <Group component="dl" m={0} gap="lg" style={{ rowGap: 4 }}>
      {facts.map(([label, value]) => (
        <div key={label}>
          <Text component="dt" size="xs" c="dimmed">
            {explain(label)}
          </Text>
          <Text component="dd" size="sm" fw={600}>
            {value}
          </Text>
        </div>
      ))}
    </Group>
  );
}
