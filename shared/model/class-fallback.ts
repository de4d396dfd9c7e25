/** Which of a sheet's classes prices a class of traffic. The papers are silent here; these rules are ours. */
import type { ClassCosts, IpsCosts } from '../devices/costs';
import { BUILT_IN_CLASSES, classKey, isEncrypted, type Transport } from '../traffic/classes';
import type { TrafficClass } from '../traffic/profile';
import { ourCostsOf } from './sheet-costs';

/** From the best match to the worst: the class itself, a close relative, the sheet's `other`, or its costliest class. */
export type FallbackStep = 'own' | 'relative' | 'other' | 'last-resort';

export interface ClassMatch {
  step: FallbackStep;
  /** Of several, the costliest for each bucket is taken. */
  classes: readonly ClassCosts[];
  /** Of the class's flows, those that it prices. All by default. */
  share?: number;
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

export function classFinder(priced: readonly ClassCosts[]): (traffic: TrafficClass) => ClassMatch {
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
      if (costs && (step === 'own' || costs.dataSeconds.value > 0 || ourCostsOf(costs, null).length > 0))
        return { step, classes: [costs] };
    }
    return { step: 'last-resort', classes: ofSameTransport(priced, traffic) };
  };
}

/** An IPS looks at little of an encrypted flow and reassembles no UDP, so neither tells what clear-text TCP costs it. */
export function pricesClearText({ classes }: IpsCosts, decrypts: boolean): boolean {
  return classes.some((costs) => (transportOf(costs) ?? 'tcp') === 'tcp' && (decrypts || !isEncrypted(costs.name)));
}
