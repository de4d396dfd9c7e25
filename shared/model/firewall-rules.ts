/** How the rule count raises the cost of a first packet. No other packet walks the rules. */
import { formatCount, formatNumber } from '../base/format';
import type { Notice, Origin } from '../base/schema';
import type { FirewallCosts } from '../devices/costs';
import { interpolate, type Point } from './interpolate';

/** Rule counts against the factor on a first packet's cost. */
const NO_RULES: Point = { x: 0, y: 1 };

/** Beyene 2014, section 2.7: 85% of the session rate is left at 500 rules, and at most 20% at 5,000. */
const PAPER_POINTS: Point[] = [NO_RULES, { x: 500, y: 1 / 0.85 }, { x: 5000, y: 1 / 0.2 }];

export interface RuleEffect {
  /** Multiplies the cost of a first packet, TCP and UDP alike. */
  factor: number;
  origin: Origin;
  assumptions: Notice[];
}

export function ruleEffect(costs: FirewallCosts, tcpFirstSeconds: number, rules: number | null): RuleEffect {
  if (rules === null) {
    const message = 'No firewall rule count was given, so rules cost nothing. A long rule list slows new sessions.';
    return { factor: 1, origin: 'measured', assumptions: [{ code: 'no-rules', message }] };
  }
  if (rules === 0) return { factor: 1, origin: 'measured', assumptions: [] };

  const own = costs.rulePoints
    .filter((point) => point.rules > 0)
    .map((point) => ({ x: point.rules, y: 1 / point.sessionsPerSecond / tcpFirstSeconds }))
    .toSorted((a, b) => a.x - b.x);
  const points = own.length > 0 ? [NO_RULES, ...own] : PAPER_POINTS;
  const factor = interpolate(points, rules, 'rising');
  const basis =
    own.length > 0
      ? "the sheet's TCP session rates by rule count, applied to UDP too"
      : "Beyene's firewalls (85% of the session rate at 500 rules, 20% at 5,000), as this sheet has no such figures";
  const beyond = points.every((point) => point.x < rules) ? ' It is extended beyond the last measured count.' : '';
  const message = `With ${formatCount(rules, 'rule')} a first packet costs ${formatNumber(factor)} times as much, going by ${basis}.${beyond}`;
  return { factor, origin: own.length > 0 ? 'derived' : 'assumed', assumptions: [{ code: 'rule-cost', message }] };
}
