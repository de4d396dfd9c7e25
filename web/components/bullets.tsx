import { List } from '@mantine/core';
import type { ReactElement } from 'react';
import { explainer } from '../glossary/explain';

export function Bullets({ lines }: { lines: readonly string[] }): ReactElement {
  const explain = explainer();
  return (
    <List size="xs" spacing={4}>
      {lines.map((line, index) => (
        <List.Item key={index}>{explain(line)}</List.Item>
      ))}
    </List>
  );
}
