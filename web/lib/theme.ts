import { createTheme, useComputedColorScheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({ primaryShade: 8, defaultRadius: 'sm', respectReducedMotion: true });

/** Mantine's own greys and reds are too faint to read. The `--headroom` colours serve both themes under one name. */
export const cssVariablesResolver: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': colors.gray[7],
    '--mantine-color-placeholder': '#6b7280',
    '--mantine-color-error': colors.red[9],
    '--mantine-color-anchor': colors.blue[9],
    '--headroom-good': '#1e6b2f',
    '--headroom-warning': '#8a4200',
    '--headroom-highlight': colors.blue[0],
  },
  dark: {
    '--mantine-color-dimmed': colors.dark[1],
    '--mantine-color-placeholder': '#9c9c9c',
    '--mantine-color-error': colors.red[4],
    '--mantine-color-anchor': colors.blue[3],
    // Mantine's dark orange is too like its red to tell two verdicts apart.
    '--mantine-color-orange-light': '#5c4400',
    '--headroom-good': colors.green[4],
    '--headroom-warning': colors.orange[3],
    '--headroom-highlight': '#17293b',
  },
});

export function useIsDark(): boolean {
  return useComputedColorScheme('light', { getInitialValueInEffect: false }) === 'dark';
}
