import { Container, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { NavLink, Outlet } from 'react-router';
import { useSession } from './accounts/session';
import { onDemand } from './components/on-demand';
import { focusMain, MAIN_ID, useFocusOnNavigation } from './focus';
import { ThemeSwitch } from './theme-switch';
import { UndoBar } from './undo/undo-bar';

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
  useFocusOnNavigation();
  return (
    <>
      <header className="site-header">
        <a
          href={`#${MAIN_ID}`}
          className="skip-link"
          onClick={(event) => {
            event.preventDefault();
            focusMain();
          }}
        >
          Skip to the content
        </a>
        <Container size={PAGE_WIDTH} py="xs">
          <Group justify="space-between" gap="xs">
            <Group gap="xs">
              <img src="/icon.svg" alt="" width={26} height={26} />
              <Text fw={700} size="lg">
                Headroom
              </Text>
            </Group>
            <Group component="nav" aria-label="Pages" gap={4} className="site-nav">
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
            <ThemeSwitch />
          </Group>
        </Container>
      </header>
      <Container component="main" id={MAIN_ID} tabIndex={-1} size={PAGE_WIDTH} py="md">
        <Outlet />
        <UndoBar />
      </Container>
    </>
  );
}
