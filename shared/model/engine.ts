import { sumBy } from '../base/collections';
import type { Notice } from '../base/schema';
import type { Figure } from '../devices/costs';
import type { LineItem } from './prediction';

/** A line item, before the total that gives it a share is known. */
export type Charge = Omit<LineItem, 'share'>;

/** What one engine, the firewall or the IPS, charges for a mix. The engines of one box add up. */
export interface EngineCost {
  engine: LineItem['engine'];
  charges: Charge[];
  /** For one packet of a SYN flood. */
  synSeconds: number;
  /** The part of the time per flow that was priced at the last resort of the class fallback. */
  lastResortSeconds: number;
  /** Worded only when asked for, as a ranking has no use for them. */
  assumptions: () => Notice[];
  warnings: () => Notice[];
}

export function secondsPerFlowOf({ charges }: Pick<EngineCost, 'charges'>): number {
  return sumBy(charges, ({ secondsPerFlow }) => secondsPerFlow);
}

/** Each charge with its share of all. They are copied by `charge`, which is quicker than a spread. */
export function lineItemsOf(engines: readonly EngineCost[], totalSeconds: number): LineItem[] {
  const items: LineItem[] = [];
  for (const { charges } of engines) {
    for (const item of charges) {
      const copy = charge(item, item.quantityPerFlow, { value: item.unitCostSeconds, origin: item.origin });
      items.push(Object.assign(copy, { share: item.secondsPerFlow / totalSeconds }));
    }
  }
  return items;
}

export type ChargeName = Pick<Charge, 'engine' | 'term' | 'unit' | 'label' | 'classIndex' | 'pricedAs'>;

export function charge(item: ChargeName, quantityPerFlow: number, unitCost: Pick<Figure, 'value' | 'origin'>): Charge {
  // Field by field: a spread is ten times slower, and a ranking makes these by the ten thousand.
  return {
    engine: item.engine,
    term: item.term,
    unit: item.unit,
    label: item.label,
    classIndex: item.classIndex,
    pricedAs: item.pricedAs,
    quantityPerFlow,
    unitCostSeconds: unitCost.value,
    secondsPerFlow: quantityPerFlow * unitCost.value,
    origin: unitCost.origin,
  };
}
