import { Anchor, Container, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link, NavLink, Outlet, useRouteError } from 'react-router';
import { messageOf } from '../shared/errors';
import { useSession } from './accounts/session';
import { onDemand } from './components/on-demand';

const AccountLinks = onDemand(async () => (await import('./accounts/account-links')).AccountLinks);

const PAGES = [
  ['/', 'Planner'],
  ['/plans', 'Plans'],
  ['/profiles', 'Profiles'],
  ['/devices', 'Devices'],
  ['/calibrate', 'Calibrate'],
] as const;

const PAGE_WIDTH = 1440;

export function Layout(): ReactElement {
  const { accounts } = useSession();
  return (
    <>
      <header className="site-header">
        <Container size={PAGE_WIDTH} py="xs">
          <Group justify="space-between" gap="xs">
            <Group gap="xs">
              <img src="/icon.svg" alt="" width={26} height={26} />
              <Text fw={700} size="lg">
                Headroom
              </Text>
            </Group>
            <Group component="nav" aria-label="Pages" gap={4}>
              {PAGES.map(([path, label]) => (
                <NavLink key={path} to={path} className="nav-link">
                  {label}
                </NavLink>
              ))}
              <a href="/api/v1/docs/" className="nav-link">
                API
              </a>
              {accounts && <AccountLinks />}
            </Group>
          </Group>
        </Container>
      </header>
      <Container component="main" size={PAGE_WIDTH} py="md">
        <Outlet />
      </Container>
    </>
  );
}

export function ErrorPage(): ReactElement {
  const error = useRouteError();
  return (
    <Stack gap="xs" align="flex-start">
      <Title order={1} size="h3">
        This page cannot be opened
      </Title>
      <Text>{error ? messageOf(error) : 'There is no page at this address.'}</Text>
      <Anchor component={Link} to="/" underline="always">
        Go to the planner
      </Anchor>
    </Stack>
  );
}
