import { Group, Stack, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactElement, ReactNode } from 'react';

interface PageProps {
  title: string;
  /** In pixels, for a page that would look lost at full width. */
  width?: number;
  /** Stand beside the title. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, width, actions, children }: PageProps): ReactElement {
  useDocumentTitle(`${title} · Headroom`);
  return (
    <Stack gap="md" maw={width} mx="auto">
      <Group justify="space-between" gap="xs">
        <Title order={1} size="h3">
          {title}
        </Title>
        {actions}
      </Group>
      {children}
    </Stack>
  );
}
