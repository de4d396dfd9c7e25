import { useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { useColorScheme } from '@mantine/hooks';
import type { ReactElement } from 'react';

export function useIsDark(): boolean {
  return useComputedColorScheme('light', { getInitialValueInEffect: false }) === 'dark';
}

/** Switching back to the system's own theme follows the system again. */
export function ThemeSwitch(): ReactElement {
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
