import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { distinguishing, exceeds, formatBitRate, formatPercent } from './format';

test.for([
  [[0.5, 0.7], '50% 70%'],
  [[0.70023, 0.7], '70.02% 70%'],
  [[0.99996, 0.7, 1], '99.996% 70% 100%'],
  [[0.7000000000000001, 0.7], '70% 70%'],
  [[0.7555000000000003, 0.7555], '75.55% 75.55%'],
] as const)('%j prints as %s', ([figures, text]) => {
  expect(figures.map(distinguishing(formatPercent, figures)).join(' ')).toBe(text);
});

test('rates are told apart across a prefix', () => {
  const figures = [1e9, 999.9e6, 1.0004e9];
  expect(figures.map(distinguishing(formatBitRate, figures))).toEqual(['1 Gbit/s', '999.9 Mbit/s', '1.0004 Gbit/s']);
});

test('a figure that exceeds another prints as the larger', () => {
  fc.assert(
    fc.property(fc.double({ min: 1e-3, max: 1e3, noNaN: true }), fc.integer({ min: 0, max: 9 }), (low, power) => {
      const figures = [low, low * (1 + 10 ** -power)] as const;
      const [lesser, greater] = figures
        .map(distinguishing(formatPercent, figures))
        .map((text) => Number(text.replace(/[,%]/g, '')));
      expect(exceeds(figures[1], low)).toBe(true);
      expect(greater).toBeGreaterThan(lesser!);
    }),
  );
});
