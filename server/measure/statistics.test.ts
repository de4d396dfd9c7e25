import { expect, test } from 'vitest';
import { correctDrift } from './statistics';

const run = (...pairs: [number, number][]) =>
  pairs.map(([cpuSeconds, referenceSeconds]) => ({ cpuSeconds, referenceSeconds }));

test('times that drift with the reference are scaled to its median', () => {
  expect(correctDrift([run([2, 1], [4, 2], [6, 3])])).toEqual({
    cpuSeconds: [[4, 4, 4]],
    noise: { unscaled: 0.5, scaled: 0 },
  });
});

test('a reference that only adds noise is not used', () => {
  expect(correctDrift([run([2, 1], [2, 2], [2, 4])]).cpuSeconds).toEqual([[2, 2, 2]]);
});

test('one repeat has no known noise', () => {
  expect(correctDrift([run([2, 1])])).toEqual({ cpuSeconds: [[2]], noise: null });
});
