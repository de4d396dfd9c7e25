import { Stack, Text, Title } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import type { Step } from '../../shared/explain/equation';
import { explainer } from '../glossary/explain';

/** A titled part of a panel. */
export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack gap={4} role="group" aria-label={title}>
      <Title order={3} size="h6">
        {title}
      </Title>
      {children}
    </Stack>
  );
}

export function Steps({ steps }: { steps: readonly Step[] }): ReactElement[] {
  const explain = explainer();
  return steps.map(({ formula, numbers }, index) => (
    <div key={index}>
      <Text size="xs" c="dimmed">
        {explain(formula)}
      </Text>
      <Text size="sm">{numbers}</Text>
    </div>
  ));
}
