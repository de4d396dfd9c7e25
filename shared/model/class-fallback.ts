/** Which of a sheet's classes prices a class of traffic. The papers are silent here; these rules are ours. */
import { groupBy, sumBy } from '../base/collections';
import { formatList } from '../base/format';
import { when } from '../base/notice';
import type { Notice } from '../base/schema';
import type { ClassCosts } from '../devices/costs';
import type { Sheet } from '../devices/sheet';
import { BUILT_IN_CLASSES, classKey, describeClass, isEncrypted, type Transport } from '../traffic/classes';
import type { Mix } from '../traffic/mix';
import type { TrafficClass } from '../traffic/profile';
import { secondsPerFlowOf, type EngineCost } from './engine';
import { furtherTerms } from './ips-terms';

export type FallbackStep = 'own' | 'relative' | 'other' | 'last-resort';

export interface Candidates {
  step: FallbackStep;
  /** Several only at the last resort, where the dearest for each bucket is taken. */
  classes: readonly ClassCosts[];
}

/** In order. `http`, `https`, `ssl` and `udp` are what people call these classes when they name their own. */
function relativesOf({ name, transport }: TrafficClass): readonly string[] {
  if (transport !== 'tcp') return ['udp_bulk', 'udp'];
  if (isEncrypted(name)) return ['tls', 'https', 'ssl'];
  if (classKey(name) === 'http') return ['http_text'];
  return classKey(name).startsWith('http_') ? ['http'] : [];
}

function transportOf({ name, transport }: ClassCosts): Transport | null {
  return transport ?? BUILT_IN_CLASSES.get(classKey(name))?.transport ?? null;
}

/** A class whose transport is unknown stays in, since leaving it out could only make the price less cautious. */
function ofSameTransport(priced: readonly ClassCosts[], traffic: TrafficClass): readonly ClassCosts[] {
  const matches = (costs: ClassCosts): boolean | null => {
    const transport = transportOf(costs);
    return transport === null ? null : (transport === 'tcp') === (traffic.transport === 'tcp');
  };
  return priced.some(matches) ? priced.filter((costs) => matches(costs) !== false) : priced;
}

export function candidateFinder(priced: readonly ClassCosts[]): (traffic: TrafficClass) => Candidates {
  const byName = new Map(priced.map((costs) => [classKey(costs.name), costs]));
  return (traffic) => {
    const steps = [
      ['own', classKey(traffic.name)],
      ...relativesOf(traffic).map((name) => ['relative', name] as const),
      ['other', 'other'],
    ] as const;
    for (const [step, name] of steps) {
      const costs = byName.get(name);
      // A class that costs nothing may price itself, but never stands in for another.
      if (costs && (step === 'own' || costs.dataSeconds.value > 0 || furtherTerms(costs, null).length > 0))
        return { step, classes: [costs] };
    }
    return { step: 'last-resort', classes: ofSameTransport(priced, traffic) };
  };
}

export interface Fallback {
  className: string;
  step: FallbackStep;
  pricedAs: string;
}

const REASONS: Record<Exclude<FallbackStep, 'own'>, string> = {
  relative: 'the closest class that the sheet has',
  other: "the sheet's class for everything else",
  'last-resort': 'the dearest choice that the sheet offers',
};

/** One warning for each stand-in, naming the classes that it stood in for. */
export function fallbackWarnings(uses: readonly Fallback[]): Notice[] {
  return [...groupBy(uses, ({ step, pricedAs }) => `${step} ${pricedAs}`).values()].flatMap((group) => {
    const [{ step, pricedAs }] = group;
    if (step === 'own') return [];
    const classes = formatList(group.map(({ className }) => describeClass(className)));
    const message = `The sheet has no cost for ${classes}. That traffic is priced as ${pricedAs}, ${REASONS[step]}.`;
    return [{ code: 'fallback-class', message }];
  });
}

/** Clear text costs our Suricata about ten times what TLS does, so this share of the cost may stand for a fifth. */
const HOPEFUL_SHARE = 0.02;

/** An IPS looks at little of an encrypted flow and reassembles no UDP, so neither is a cautious price for clear-text TCP. */
export function clearTextWarnings({ ips, features }: Sheet, mix: Mix, engines: readonly EngineCost[]): Notice[] {
  const isInspectedTcp = (costs: ClassCosts): boolean =>
    (transportOf(costs) ?? 'tcp') === 'tcp' && (features.includes('tls') || !isEncrypted(costs.name));
  if (!ips || ips.classes.some(isInspectedTcp)) return [];
  const hopeful = engines
    .flatMap(({ charges }) => charges)
    .filter(({ classIndex, pricedAs }) => {
      const traffic = mix.classes.find(({ index }) => index === classIndex)?.definition;
      if (pricedAs === null || traffic?.transport !== 'tcp') return false;
      return !isEncrypted(traffic.name) && classKey(traffic.name) !== classKey(pricedAs);
    });
  return when(
    secondsPerFlowOf({ charges: hopeful }) > HOPEFUL_SHARE * sumBy(engines, secondsPerFlowOf),
    'clear-text-unpriced',
    'The sheet prices no clear-text TCP, which usually costs an IPS far more than the classes that it has. So the ' +
      'capacity is an upper bound. Ask the vendor for the cost of http_text.',
  );
}
