/** What stands around every page: the header, the theme switch and the undo bar. */
import { Container, Group, Text, useMantineColorScheme } from '@mantine/core';
import { useColorScheme, useWindowEvent } from '@mantine/hooks';
import type { ReactElement } from 'react';
import { NavLink, Outlet } from 'react-router';
import { useSession } from './api/queries';
import { useSingleClicks } from './components/double-clicks';
import { onDemand } from './components/status';
import { focusMain, MAIN_ID, useFocusOnNavigation } from './lib/focus';
import { wouldLoseOnReload } from './lib/tab-storage';
import { useIsDark } from './lib/theme';
import { UndoBar } from './undo/undo-bar';

/** Switching back to the system's own theme follows the system again. */
function ThemeSwitch(): ReactElement {
  const { setColorScheme } = useMantineColorScheme();
  const system = useColorScheme();
  const other = useIsDark() ? 'light' : 'dark';
  const label = `Switch to the ${other} theme`;
  return (
    <button
      type="button"
      className="nav-link"
      aria-label={label}
      title={label}
      onClick={() => setColorScheme(other === system ? 'auto' : other)}
    >
      <svg width={16} height={16} viewBox="0 0 16 16" display="block" aria-hidden>
        <circle cx={8} cy={8} r={7} fill="none" stroke="currentColor" strokeWidth={1.5} />
        <path d="M8 1a7 7 0 0 1 0 14z" fill="currentColor" />
      </svg>
    </button>
  );
}

const AccountLinks = onDemand(async () => (await import('./session/account-links')).AccountLinks);
const SessionEndedNote = onDemand(async () => (await import('./session/sign-in')).SessionEndedNote);

const PAGES = [
  ['/', 'Planner'],
  ['/plans', 'Plans'],
  ['/profiles', 'Profiles'],
  ['/devices', 'Devices'],
  ['/calibrate', 'Calibrate'],
] as const;

const PAGE_WIDTH = 1440;

export function Layout(): ReactElement {
  const { accounts, isAnonymous } = useSession();
  useSingleClicks();
  useFocusOnNavigation();
  useWindowEvent('beforeunload', (event) => {
    if (wouldLoseOnReload()) event.preventDefault();
  });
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
        {isAnonymous && <SessionEndedNote />}
        <Outlet />
        <UndoBar />
      </Container>
    </>
  );
}
