/**
 * SyFi (Beyene 2014, chapter 2): a stateful firewall has one cost for each of four packet types.
 *
 *     capacity = 1 / Σ P_t C_t packets/s
 *
 * Here the sum is taken over a mean flow rather than a mean packet, so that it adds to an IPS's.
 */
import { memoised, sumBy } from '../base/collections';
import { weakestOrigin } from '../base/schema';
import { interpolate, type Point } from '../base/statistics';
import type { FirewallCosts, UnitCost } from '../devices/costs';
import type { Transport } from '../traffic/classes';
import type { Mix } from '../traffic/mix';
import { FIREWALL_TERMS, SYN, TCP_FIRST, type Charge, type FirewallTerm } from './terms';

/** Rule counts against the factor on a first packet's cost. */
const NO_RULES: Point = { x: 0, y: 1 };

/** Beyene 2014, section 2.7: 85% of the session rate is left at 500 rules, and at most 20% at 5,000. */
const PAPER_RULE_POINTS: Point[] = [NO_RULES, { x: 500, y: 1 / 0.85 }, { x: 5000, y: 1 / 0.2 }];

export interface RuleFactor {
  rules: number;
  /** Multiplies the cost of a first packet, TCP and UDP alike. No other packet walks the rules. */
  value: number;
  /** Derived from the sheet's own session rates, or assumed from the paper's. */
  origin: 'derived' | 'assumed';
  isExtrapolated: boolean;
}

export interface FirewallTime {
  engine: 'firewall';
  charges: (Charge & { term: FirewallTerm })[];
  /** For one packet of a SYN flood. */
  synSeconds: number;
  /** `null` without rules, and where the sheet has a cost for each rule instead. */
  ruleFactor: RuleFactor | null;
}

export function isPaidBy({ transport }: FirewallTerm, traffic: Transport): boolean {
  return !transport || (transport === 'tcp') === (traffic === 'tcp');
}

/** Of each term, in a mix's mean flow. The devices of a ranking share these. */
export const firewallQuantities = memoised((mix: Mix) =>
  memoised((term: FirewallTerm) =>
    term.transport
      ? sumBy(mix.classes, ({ definition, flowShare, perFlow }) =>
          isPaidBy(term, definition.transport) ? flowShare * Math.max(0, term.work(perFlow)) : 0,
        )
      : term.work(mix.perFlow),
  ),
);

/** C_t, with no rules. A sheet that lacks one transport's figure borrows the other's. */
function baseCost(costs: FirewallCosts, { cost, standIn }: FirewallTerm): UnitCost {
  return costs[cost] ?? { value: (standIn && costs[standIn]?.value) ?? 0, origin: 'assumed' };
}

function ruleFactorOf(costs: FirewallCosts, rules: number): RuleFactor {
  const own = costs.rulePoints
    .filter((point) => point.rules > 0)
    .map((point) => ({ x: point.rules, y: 1 / point.sessionsPerSecond / baseCost(costs, TCP_FIRST).value }))
    .toSorted((a, b) => a.x - b.x);
  const points = own.length > 0 ? [NO_RULES, ...own] : PAPER_RULE_POINTS;
  return {
    rules,
    value: interpolate(points, rules, 'rising'),
    origin: own.length > 0 ? 'derived' : 'assumed',
    isExtrapolated: points.every((point) => point.x < rules),
  };
}

export function syfi(mix: Mix, costs: FirewallCosts, rules: number | null): FirewallTime {
  const ruleFactor = rules && !costs.perRuleSeconds ? ruleFactorOf(costs, rules) : null;
  const unitCostOf = (term: FirewallTerm): UnitCost => {
    const { value, origin } = baseCost(costs, term);
    if (term.isPerRule) return { value: (rules ?? 0) * value, origin };
    if (!term.isFirst || !ruleFactor) return { value, origin };
    return { value: value * ruleFactor.value, origin: weakestOrigin(origin, ruleFactor.origin) };
  };
  const charges = FIREWALL_TERMS.map((term) => {
    const [quantityPerFlow, unitCost] = [firewallQuantities(mix)(term), unitCostOf(term)];
    return { term, quantityPerFlow, unitCost, secondsPerFlow: quantityPerFlow * unitCost.value };
  });
  return {
    engine: 'firewall',
    charges: charges.filter(({ secondsPerFlow }) => secondsPerFlow > 0),
    synSeconds: sumBy(charges, ({ term, unitCost }) => (isPaidBy(term, 'tcp') ? term.work(SYN) * unitCost.value : 0)),
    ruleFactor,
  };
}
