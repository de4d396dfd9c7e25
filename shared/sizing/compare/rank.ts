/** Devices in the order in which a buyer would look at them. */
import { assessor, type Assessment } from '../../model/assess';
import { verdictSchema } from '../../model/prediction';
import type { Subject } from '../../report/chapter';
import type { Choice } from './candidates';
import type { RankedDevice } from './comparison';

export interface Ranked {
  choice: Choice;
  device: RankedDevice;
}

function describe({ id, version, document, lacks }: Choice, assessment: Assessment | null): RankedDevice {
  const { vendor, model, configuration, firmware, evidence, price, warnings } = document;
  const outlook = assessment?.outlook;
  const gigabits = (outlook?.capacity.bitsPerSecond ?? 0) / 1e9;
  return {
    id,
    version,
    vendor,
    model,
    configuration,
    firmware,
    evidence,
    verdict: assessment?.judgement.verdict ?? 'unknown',
    lacks,
    utilisation: assessment?.judgement.utilisation ?? null,
    capacity: outlook?.capacity ?? null,
    range: outlook?.range ?? null,
    limitedBy: outlook?.limitedBy ?? null,
    isLowerBound: outlook?.isLowerBound ?? false,
    isUpperBound: outlook?.isUpperBound ?? false,
    growth: assessment?.judgement.growth ?? null,
    price,
    pricePerGigabit: price && gigabits > 0 ? { ...price, amount: price.amount / gigabits } : null,
    warnings,
  };
}

const compareNumbers = (a: number, b: number): number => Number(a > b) - Number(a < b);

/** Known prices come first. Those in different currencies cannot be compared, so each currency stays together. */
function byPrice({ price: a }: RankedDevice, { price: b }: RankedDevice): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return a.currency === b.currency ? a.amount - b.amount : a.currency.localeCompare(b.currency);
}

/** Of those that fit, the cheapest and then the smallest. Of the others, those that come nearest to fitting. */
export function byMerit(a: RankedDevice, b: RankedDevice): number {
  const byVerdict = verdictSchema.options.indexOf(a.verdict) - verdictSchema.options.indexOf(b.verdict);
  const byUtilisation = compareNumbers(a.utilisation ?? Infinity, b.utilisation ?? Infinity);
  return byVerdict || (a.verdict === 'fits' ? byPrice(a, b) || -byUtilisation : byUtilisation);
}

export function rank(choices: readonly Choice[], { traffic, scenario }: Omit<Subject, 'device'>): Ranked[] {
  const assess = assessor(traffic, scenario);
  return choices
    .map((choice) => ({ choice, device: describe(choice, choice.lacks.length > 0 ? null : assess(choice.document)) }))
    .toSorted((a, b) => byMerit(a.device, b.device));
}
