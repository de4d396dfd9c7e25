/** A report's charts are coloured for paper. This recolours them for the dark theme. */
import { useMemo } from 'react';
import { COLOURS } from '../../shared/explain/charts';
import { useIsDark } from '../theme-switch';

const DARK = new Map([
  [COLOURS.strong, '#4dabf7'],
  [COLOURS.soft, '#3a7099'],
  [COLOURS.range, '#a5d8ff'],
  [COLOURS.muted, '#828282'],
  [COLOURS.demand, '#ffa94d'],
  [COLOURS.text, '#c9c9c9'],
  [COLOURS.grid, '#3b3b3b'],
]);

function darkened(drawing: unknown): unknown {
  if (typeof drawing === 'string') return DARK.get(drawing) ?? drawing;
  if (Array.isArray(drawing)) return drawing.map(darkened);
  if (typeof drawing !== 'object' || drawing === null) return drawing;
  return Object.fromEntries(Object.entries(drawing).map(([key, value]) => [key, darkened(value)]));
}

export function useThemed<Drawing>(drawing: Drawing): Drawing {
  const isDark = useIsDark();
  // Only strings are exchanged, so the shape stays.
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return useMemo(() => (isDark ? (darkened(drawing) as Drawing) : drawing), [drawing, isDark]);
}
