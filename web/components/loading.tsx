import { Text } from '@mantine/core';
import type { ReactElement } from 'react';

export function Loading(): ReactElement {
  return (
    <Text size="sm" c="dimmed" className="loading" aria-busy>
      Loading…
    </Text>
  );
}
