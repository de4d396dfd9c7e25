/** Documents for the cases to send, each a little different from the last. */
import { CATALOGUE } from '../../shared/catalogue/devices';
import { PRESETS } from '../../shared/catalogue/presets';
import type { BuiltIn } from '../../shared/catalogue/versions';
import type { Sheet } from '../../shared/devices/sheet';
import { planSchema, type Plan } from '../../shared/plans/plan';

export function nth<Item>(items: readonly Item[], count: number): Item {
  const item = items[count % items.length];
  if (item === undefined) throw new Error('There is nothing to choose from.');
  return item;
}

/** A built-in sheet, as a device of its own. */
export function sheetNumber(count: number, like: readonly BuiltIn<Sheet>[] = CATALOGUE): Sheet {
  const { document } = nth(like, count);
  return { ...document, model: `${document.model} no. ${count}` };
}

export function scenarioNumber(count: number): { demandBitsPerSecond: number } {
  return { demandBitsPerSecond: 1e8 + 1000 * count };
}

export function planNumber(count: number): Plan {
  return planSchema.parse({
    formatVersion: 1,
    kind: 'plan',
    name: `Plan ${count}`,
    device: nth(CATALOGUE, count).document,
    traffic: nth(PRESETS, count).document,
    scenario: scenarioNumber(count),
  });
}
