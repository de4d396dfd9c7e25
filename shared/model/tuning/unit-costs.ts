/** A class's terms and unit costs once the IPS is tuned. */
import { weakestOrigin } from '../../base/schema';
import type { IpsCosts } from '../../devices/costs';
import type { Bucket, TrafficClass } from '../../traffic/profile';
import { CONTROL, DATA, type IpsTerm, type UnitCost, type UnitCosts } from '../ips-terms';
import { reachOf, type Reach } from './depth';
import type { Factor } from './factors';
import { trustedShare, type Tuning } from './tuning';

const BEYOND_DEPTH: IpsTerm = { ...DATA, term: 'uninspected', label: 'data packets beyond the depth' };
const BYPASSED_DATA: IpsTerm = { ...DATA, term: 'uninspected', label: 'bypassed data packets' };
const BYPASSED_CONTROL: IpsTerm = { ...CONTROL, label: 'bypassed control packets' };

/** What a depth saves of each term. The others are paid at any depth. */
const REACHES: Partial<Record<IpsTerm['term'], keyof Reach>> = {
  data: 'packets',
  byte: 'packets',
  'depth-packet': 'packets',
  'depth-byte': 'packets',
  reassembly: 'stream',
  rescan: 'stream',
};

function partOf<Flow>(term: IpsTerm<Flow>, shareOf: (flow: Flow) => number): IpsTerm<Flow> {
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
    const as = REACHES[term.term];
    return [as ? partOf(term, (bucket) => reach(bucket)[as]) : term, cost];
  });
  return [...inspected, [partOf<Bucket>(BEYOND_DEPTH, (bucket) => 1 - reach(bucket).packets), passing]];
}

interface Subject {
  ips: IpsCosts;
  traffic: TrafficClass;
  control: UnitCost;
  data: UnitCost;
}

export function tunedUnitCosts(
  unitCosts: UnitCosts,
  tuning: Tuning,
  { ips, traffic, control, data }: Subject,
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
