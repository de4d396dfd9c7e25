/** What an IPS's four settings do to its unit costs: inspection depth, rule count, instances and bypass (Beyene 2014, chapter 4). */
import { sumBy } from '../base/collections';
import { weakestOrigin, type Origin } from '../base/schema';
import { interpolate, type Point } from '../base/statistics';
import { isFromLab, type IpsCosts, type UnitCost } from '../devices/costs';
import type { Sheet } from '../devices/sheet';
import { classKey } from '../traffic/classes';
import type { Mix } from '../traffic/mix';
import type { Bucket, TrafficClass } from '../traffic/profile';
import { FULL_REACH, ownDepthBytes, reachOf, type Reach } from './depth';
import type { Prediction } from './prediction';
import { isTuned, type IpsSettings, type Scenario } from './scenario';
import { countedTerm, type CountedTerm } from './sheet-costs';

/** A sheet with its costs. `derivation` is set where they come from a datasheet. */
type TunedSheet = Sheet & { derivation: object | null };

export interface Factor {
  value: number;
  origin: Origin;
}

const NO_CHANGE: Factor = { value: 1, origin: 'measured' };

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

/** Sorted. Where noise makes a larger setting cost less than a smaller one, it gets the higher cost. */
function neverFalling(points: readonly Point[]): Point[] {
  return [...new Set(points.map(({ x }) => x))]
    .toSorted((a, b) => a - b)
    .map((x) => ({ x, y: Math.max(...points.filter((point) => point.x <= x).map(({ y }) => y)) }));
}

/** `null` for a sheet that does not say how many rules it was measured with. */
export function ipsRuleFactor(ips: IpsCosts, rules: number): Factor | null {
  if (rules === ips.rules) return NO_CHANGE;
  const measured = ips.rulePoints.map((point) => ({ x: point.rules, y: point.relativeCost }));
  const own = ips.rules;
  // At the rule count that the sheet was measured with, the factor is 1 whatever the points say.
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

/** For a sheet with depth points. No saving is assumed beyond the deepest. */
function depthFactor({ depthPoints }: IpsCosts, depthBytes: number): Factor {
  const points = neverFalling(depthPoints.map((point) => ({ x: point.depthBytes, y: point.relativeCost })));
  const value = interpolate(points, depthBytes);
  return points.some(({ x }) => x >= depthBytes)
    ? { value, origin: 'derived' }
    : { value: Math.max(1, value), origin: 'assumed' };
}

/** The most instances that add anything. A datasheet's or a lab's figure is already the whole box's. */
export function usefulInstances({ ips, cores, derivation }: TunedSheet): number {
  if (!ips || derivation || isFromLab(ips)) return 1;
  const measured = ips.instancePoints.map(({ instances }) => instances);
  return Math.floor(Math.min(cores ?? Infinity, measured.length > 0 ? Math.max(...measured) : Infinity));
}

function speedUpOf({ instancePoints }: IpsCosts, instances: number): Factor {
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

/** How a depth is priced: by the sheet's measured points, by cutting its depth steps short, or by the share in reach. */
type Depth = { by: 'points'; bytes: number; factor: Factor } | { by: 'steps' | 'reach'; bytes: number };

export interface Tuning {
  depth: Depth | null;
  rules: Factor;
  speedUp: Factor;
  bypass: Scenario['bypass'];
}

export const UNTUNED: Tuning = { depth: null, rules: NO_CHANGE, speedUp: NO_CHANGE, bypass: [] };

function depthOf(ips: IpsCosts, bytes: number): Depth {
  if (ips.depthPoints.length > 0) return { by: 'points', bytes, factor: depthFactor(ips, bytes) };
  return { by: ownDepthBytes(ips) === null ? 'reach' : 'steps', bytes };
}

export function tuningOf(sheet: TunedSheet, settings: IpsSettings): Tuning {
  const { ips } = sheet;
  const { instances, depthBytes, ipsRules, bypass } = settings;
  if (!ips || !isTuned(settings)) return UNTUNED;
  return {
    depth: depthBytes === null ? null : depthOf(ips, depthBytes),
    rules: (ipsRules === null ? null : ipsRuleFactor(ips, ipsRules)) ?? NO_CHANGE,
    speedUp: instances === null ? NO_CHANGE : speedUpOf(ips, Math.min(instances, usefulInstances(sheet))),
    bypass,
  };
}

export function trustedShare(bypass: Scenario['bypass'], className: string): number {
  return bypass.find((entry) => classKey(entry.class) === classKey(className))?.share ?? 0;
}

export type UnitCosts = [CountedTerm, UnitCost][];

const UNINSPECTED = countedTerm('uninspected');
const BYPASSED_DATA = { ...UNINSPECTED, isBypassed: true };
const BYPASSED_CONTROL = { ...countedTerm('control'), isBypassed: true };

function partOf(term: CountedTerm, shareOf: (flow: Bucket) => number): CountedTerm {
  return { ...term, quantity: (flow) => term.quantity(flow) * shareOf(flow) };
}

function times(unitCosts: UnitCosts, { value, origin }: Factor): UnitCosts {
  return unitCosts.map(([term, cost]) => [
    term,
    { value: cost.value * value, origin: weakestOrigin(cost.origin, origin) },
  ]);
}

/** A data packet costs control + (data − control) × min(1, d / segment) + data × rFac × min(1, d / chunk). */
function withinReach(unitCosts: UnitCosts, reach: (bucket: Bucket) => Reach, passing: UnitCost): UnitCosts {
  const inspected = unitCosts.map(([term, cost]): UnitCosts[number] => {
    const as = term.term.reach;
    return [as ? partOf(term, (bucket) => reach(bucket)[as]) : term, cost];
  });
  return [...inspected, [partOf(UNINSPECTED, (bucket) => 1 - reach(bucket).packets), passing]];
}

/** A class of traffic, and the two packet costs that the sheet has for it. */
interface TunedClass {
  ips: IpsCosts;
  traffic: TrafficClass;
  control: UnitCost;
  data: UnitCost;
}

export function tunedUnitCosts(
  unitCosts: UnitCosts,
  tuning: Tuning,
  { ips, traffic, control, data }: TunedClass,
): UnitCosts {
  const { depth, rules, speedUp, bypass } = tuning;
  const isTcp = traffic.transport === 'tcp';
  // A fit can price control above data, and not inspecting a packet must never cost more than inspecting it.
  const passing = control.value > data.value || (!isTcp && control.value === 0) ? data : control;
  const atDepth =
    depth?.by === 'reach'
      ? withinReach(unitCosts, (bucket) => reachOf(ips, depth.bytes, bucket, isTcp), passing)
      : depth?.by === 'points'
        ? times(unitCosts, depth.factor)
        : unitCosts;
  const inspected = times(atDepth, rules);
  const trusted = trustedShare(bypass, traffic.name);
  const withBypass: UnitCosts =
    trusted === 0
      ? inspected
      : [
          ...inspected.map(([term, cost]): UnitCosts[number] => [partOf(term, () => 1 - trusted), cost]),
          [partOf(BYPASSED_CONTROL, () => trusted), control],
          [partOf(BYPASSED_DATA, () => trusted), passing.value > 0 ? passing : control],
        ];
  return times(withBypass, { ...speedUp, value: 1 / speedUp.value });
}

/** The payload that tuning leaves uninspected. Where no depth is set, the depth that the sheet was measured with counts. */
export function uninspectedOf(
  { ips, derivation }: TunedSheet,
  mix: Mix,
  { depthBytes, bypass }: IpsSettings,
): Prediction['uninspected'] {
  if (!ips) return null;
  const depth = depthBytes ?? (derivation ? null : ownDepthBytes(ips));
  const missed = (seen: (bucket: Bucket, isTcp: boolean) => number): number => {
    const bytes = sumBy(mix.classes, ({ definition: { name, transport }, flowShare, buckets }) => {
      const untrusted = 1 - trustedShare(bypass, name);
      return (
        flowShare *
        sumBy(
          buckets,
          (bucket) => bucket.share * bucket.payloadBytes * (1 - untrusted * seen(bucket, transport === 'tcp')),
        )
      );
    });
    return bytes > 0 ? Math.min(1, bytes / mix.perFlow.payloadBytes) : 0;
  };
  const reach = (bucket: Bucket, isTcp: boolean): Reach =>
    depth === null ? FULL_REACH : reachOf(ips, depth, bucket, isTcp);
  return {
    payloadShare: missed((bucket, isTcp) => reach(bucket, isTcp).packets),
    streamShare: missed((bucket, isTcp) => reach(bucket, isTcp)[isTcp ? 'stream' : 'packets']),
    isLowerBound: derivation !== null,
  };
}
