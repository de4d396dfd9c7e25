/** SyFi's four costs, and our cost per rule, from a firewall's runs. */
import { sumBy } from '../base/collections';
import { InputError } from '../base/errors';
import { formatList, formatNumber } from '../base/format';
import { when } from '../base/notice';
import type { Notice } from '../base/schema';
import type { FirewallCosts } from '../devices/costs';
import { PACKET_TYPES, packetsOfType, ruleWalkers } from '../model/syfi';
import { FREE_SECONDS, independent, type Problem, type Unknown } from './fit';
import { mixOfRun, type Run } from './runs';
import { isBetter, tryOut, type Tried } from './select';

interface FirewallUnknown extends Unknown {
  cost: (typeof PACKET_TYPES)[number]['cost'] | 'perRuleSeconds';
  label: string;
}

const RUN_TO_ADD = { first: 'one-packet flows alone', subsequent: 'a few long flows alone' };
const runFor = (label: string): string =>
  `a run of ${label.slice(0, 3)} with ${RUN_TO_ADD[label.includes('first') ? 'first' : 'subsequent']}`;

export function fitFirewall(runs: readonly Run[]): {
  firewall: Partial<FirewallCosts>;
  tried: Tried<Problem>;
  warnings: Notice[];
} {
  const seconds = runs.map((run) => run.seconds);
  const workOf = (quantity: (mix: ReturnType<typeof mixOfRun>, run: Run) => number): number[] =>
    runs.map((run) => quantity(mixOfRun(run), run) * sumBy(run.parts, ({ flows }) => flows));
  const present = PACKET_TYPES.map((type): FirewallUnknown => ({
    ...type,
    group: '',
    work: workOf((mix) => packetsOfType(mix, type)),
  })).filter(({ work }) => work.some(Boolean));
  for (const kind of ['first', 'subsequent'] as const) {
    if (!present.some(({ label }) => label.includes(kind)))
      throw new InputError(`No run has any ${kind} packets. Add a run of ${RUN_TO_ADD[kind]}.`);
  }
  const plain = independent(present, seconds);
  const tangled = present.filter((unknown) => !plain.includes(unknown)).map(({ label }) => label);
  if (tangled.length > 0) {
    throw new InputError(
      `These runs cannot tell the cost of ${formatList(tangled)} apart from that of ${formatList(plain.map(({ label }) => label))}, ` +
        `since they always come in the same proportion. Add ${formatList(tangled.map(runFor))}.`,
    );
  }
  const rule: FirewallUnknown = {
    cost: 'perRuleSeconds',
    label: 'rules',
    group: '',
    work: workOf((mix, { rules }) => (rules ?? 0) * ruleWalkers(mix.perFlow)),
  };
  const withRule = independent([...plain, rule], seconds);
  const simple = tryOut({ unknowns: plain, seconds, hasMixFactor: false });
  const rich = withRule.includes(rule) ? tryOut({ unknowns: withRule, seconds, hasMixFactor: false }) : null;
  // Too few runs cannot show that rules are free, and leaving them out would load their cost onto the others.
  const tried =
    rich && (isBetter(rich, simple) || rich.leftOut.filter(Boolean).length < runs.length / 2) ? rich : simple;

  const found = tried.problem.unknowns.map((unknown, at) => ({ ...unknown, value: tried.fitted.costs[at] ?? 0 }));
  const free = found.find(({ cost, value }) => cost !== 'perRuleSeconds' && value < FREE_SECONDS);
  if (free)
    throw new InputError(
      `The runs contradict each other: they make ${free.label} free. Check them, and add ${runFor(free.label)}.`,
    );
  const figures = Object.fromEntries(found.map(({ cost, value }) => [cost, { value, origin: 'measured', note: null }]));
  // The runs varied the rules and found them free, which says more than the paper's curve would.
  const freeRules =
    rich && tried === simple ? { perRuleSeconds: { value: 0, origin: 'measured', note: null } as const } : {};
  const rules = Math.max(...runs.map((run) => run.rules ?? 0));
  const message =
    `These runs cannot tell the cost of a rule apart from that of a first packet, so the session costs include up to ${formatNumber(rules)} ` +
    'rules. Add a run of one-packet flows with no rules.';
  return {
    firewall: { ...figures, ...freeRules },
    tried,
    warnings: when(!rich && rule.work.some(Boolean), 'inseparable-costs', message),
  };
}
