/** The containers that content stands in: a page holds panels, and a panel holds sections and folds. */
import { Group, Paper, SimpleGrid, Stack, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useState, type ReactElement, type ReactNode } from 'react';

interface PageProps {
  title: string;
  /** In pixels, for a page that would look lost at full width. */
  width?: number;
  /** Buttons beside the title. */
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

interface PanelProps {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, actions, children }: PanelProps): ReactElement {
  return (
    <Paper component="section" aria-label={title} className="panel" withBorder p="md" radius="md">
      <Stack gap="sm">
        <Group justify="space-between" gap="xs">
          <Title order={2} size="h4">
            {title}
          </Title>
          <Group gap="xs">{actions}</Group>
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}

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

interface FoldProps {
  title: string;
  /** Holds it open, for as long as it contains a fault or a value that affects the result. */
  mustShow?: boolean;
  startsOpen?: boolean;
  onToggle?: (isOpen: boolean) => void;
  className?: string;
  children: ReactNode;
}

/** A collapsible section. Its content is not rendered while it is closed. */
export function Fold({
  title,
  mustShow = false,
  startsOpen = false,
  onToggle,
  className,
  children,
}: FoldProps): ReactElement {
  const [isOpen, setIsOpen] = useState(startsOpen);
  if (mustShow && !isOpen) setIsOpen(true);
  return (
    <details open={isOpen} className={className}>
      <summary
        aria-disabled={mustShow}
        onClick={(event) => {
          event.preventDefault();
          setIsOpen(!isOpen);
          onToggle?.(!isOpen);
        }}
      >
        {title}
      </summary>
      {isOpen && (
        <Stack gap="xs" mt="xs">
          {children}
        </Stack>
      )}
    </details>
  );
}

/** The result stands beside its inputs, or below them on a narrow screen. */
export function Columns({ children, result }: { children: ReactNode; result: ReactNode }): ReactElement {
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: 'start' }}>
      <Stack>{children}</Stack>
      {result}
    </SimpleGrid>
  );
}
