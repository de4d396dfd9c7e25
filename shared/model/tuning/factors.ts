/** The settings that scale an IPS's costs as a whole: its rule count, its instances, and a depth with measured points. */
import type { Origin } from '../../base/schema';
import type { IpsCosts } from '../../devices/costs';
import type { PricedSheet } from '../datasheet/derive';
import { interpolate, type Point } from '../interpolate';

export interface Factor {
  value: number;
  origin: Origin;
}

export const NO_CHANGE: Factor = { value: 1, origin: 'measured' };

/**
 * Cost against rule count, both as shares of the measured ones. Up to 1 it is ours, from Suricata 7 on one mix. The last
 * point is Beyene 2014, section 4.4.2: 766 more rules added 6%, to a Snort whose rule set had 5,948.
 */
const RULE_CURVE: Point[] = [
  { x: 0, y: 0.3 },
  { x: 0.25, y: 0.72 },
  { x: 0.5, y: 0.86 },
  { x: 1, y: 1 },
  { x: 1 + 766 / 5948, y: 1.06 },
];

/** Beyene 2014, section 4.4.3: two instances gave 1.8 times. */
const GAIN_PER_INSTANCE = 0.8;

/** Sorted, and with noise taken out on the cautious side: nothing costs less than a smaller setting did. */
function neverFalling(points: readonly Point[]): Point[] {
  return [...new Set(points.map(({ x }) => x))]
    .toSorted((a, b) => a - b)
    .map((x) => ({ x, y: Math.max(...points.filter((point) => point.x <= x).map(({ y }) => y)) }));
}

/** `null` for a sheet that does not say how many rules it was measured with. */
export function ruleFactor(ips: IpsCosts, rules: number): Factor | null {
  if (rules === ips.rules) return NO_CHANGE;
  const measured = ips.rulePoints.map((point) => ({ x: point.rules, y: point.relativeCost }));
  const own = ips.rules;
  // The sheet's costs are its figure for its own count, so no point may move that.
  const anchored =
    own === null
      ? measured
      : [
          { x: own, y: 1 },
          ...measured.flatMap(({ x, y }) => (x === own ? [] : { x, y: x < own ? Math.min(1, y) : y })),
        ];
  const points = neverFalling(anchored);
  const [lowest] = points;
  if (!lowest) return null;
  if (points.length > 1 && rules >= lowest.x) return { value: interpolate(points, rules, 'rising'), origin: 'derived' };
  if (lowest.x === 0) return null;
  return { value: lowest.y * interpolate(RULE_CURVE, rules / lowest.x, 'rising'), origin: 'assumed' };
}

/** For a sheet with depth points. Past the last one, nothing shows a saving. */
export function depthFactor({ depthPoints }: IpsCosts, depthBytes: number): Factor {
  const points = neverFalling(depthPoints.map((point) => ({ x: point.depthBytes, y: point.relativeCost })));
  const value = interpolate(points, depthBytes);
  return points.some(({ x }) => x >= depthBytes)
    ? { value, origin: 'derived' }
    : { value: Math.max(1, value), origin: 'assumed' };
}

/** The most instances that add anything. A datasheet's figure is already the whole box's. */
export function usefulInstances({ ips, cores, derivation }: PricedSheet): number {
  if (!ips || derivation) return 1;
  const measured = ips.instancePoints.map(({ instances }) => instances);
  return Math.floor(Math.min(cores ?? Infinity, measured.length > 0 ? Math.max(...measured) : Infinity));
}

export function speedUp({ instancePoints }: IpsCosts, instances: number): Factor {
  if (instances === 1) return NO_CHANGE;
  if (instancePoints.length === 0) {
    return { value: 1 + GAIN_PER_INSTANCE * (instances - 1), origin: instances > 2 ? 'assumed' : 'derived' };
  }
  const points = instancePoints
    .filter((point) => point.instances > 1)
    .map((point) => ({ x: point.instances, y: point.speedUp }))
    .toSorted((a, b) => a.x - b.x);
  const distinct = points.filter(({ x }, at) => x !== points[at - 1]?.x);
  return { value: interpolate([{ x: 1, y: 1 }, ...distinct], instances), origin: 'derived' };
}
