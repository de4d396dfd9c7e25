import { List } from '@mantine/core';
import type { ReactElement } from 'react';

export function Bullets({ lines }: { lines: readonly string[] }): ReactElement {
  return (
    <List size="xs" spacing={4}>
      {lines.map((line, index) => (
        <List.Item key={index}>{line}</List.Item>
      ))}
    </List>
  );
}
