import { expect, test } from 'vitest';
import { spreadOver, type EqualFlows } from './simulation';

const equal = (count: number, share = 1): EqualFlows => ({ share, count, isAssumed: false });

test('no flow is split', () => {
  for (const sensors of [2, 7, 1024]) expect(spreadOver([equal(1)], sensors).busiest).toBe(1);
  // Two flows meet on one of 4 sensors one time in four.
  expect(spreadOver([equal(2)], 4)).toMatchObject({ busiest: 0.5, unlucky: 1 });
  expect(spreadOver([equal(2.5)], 1000).busiest).toBeCloseTo(0.4);
});

test.for([3, 7, 100, 1000])('countless flows are even over %i sensors', (sensors) => {
  expect(spreadOver([equal(1e12)], sensors).busiest * sensors).toBeCloseTo(1, 3);
});

// The median of the largest of n Poisson counts is the least k with P(X ≤ k)^n ≥ 0.5.
test.for([
  { flows: 400, sensors: 40, most: 17 },
  { flows: 6400, sensors: 64, most: 124 },
  { flows: 3000, sensors: 1000, most: 10 },
])('the busiest of $sensors sensors gets about $most of $flows equal flows', ({ flows, sensors, most }) => {
  const { busiest, shares } = spreadOver([equal(flows)], sensors);
  expect(Math.abs(busiest * flows - most)).toBeLessThan(1.5);
  expect(shares.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
});
