import { Stack, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactElement, ReactNode } from 'react';

interface PageProps {
  title: string;
  /** In pixels, for a page that would look lost at full width. */
  width?: number;
  children: ReactNode;
}

export function Page({ title, width, children }: PageProps): ReactElement {
  useDocumentTitle(`${title} · Headroom`);
  return (
    <Stack gap="md" maw={width} mx="auto">
      <Title order={1} size="h3">
        {title}
      </Title>
      {children}
    </Stack>
  );
}
