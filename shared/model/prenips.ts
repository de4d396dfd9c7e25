/**
 * PreNIPS (Beyene 2014, chapter 3): an IPS has three parameters for each class of traffic.
 *
 *     time per flow = control packets × control cost + data packets × data cost × (1 + rFac)
 *
 * A sheet may add our terms, which `ips-terms.ts` defines.
 */
import { concatenated, groupBy, maxBy, memoised, sum, sumBy, weightedSum } from '../base/collections';
import { formatList } from '../base/format';
import { when } from '../base/notice';
import { weakestOrigin, type Notice } from '../base/schema';
import type { ClassCosts, IpsCosts } from '../devices/costs';
import { presentClasses, type Mix, type MixClass } from '../traffic/mix';
import type { Bucket } from '../traffic/profile';
import { candidateFinder, fallbackWarnings, type Candidates, type FallbackStep } from './class-fallback';
import { charge, secondsPerFlowOf, type Charge, type EngineCost } from './engine';
import {
  CONTROL,
  DATA,
  furtherTerms,
  interleaving,
  REASSEMBLY,
  type IpsTerm,
  type UnitCost,
  type UnitCosts,
} from './ips-terms';
import { cutSteps } from './tuning/depth';
import { UNTUNED, type Tuning } from './tuning/tuning';
import { tunedUnitCosts } from './tuning/unit-costs';

/** A stand-in measured without control packets, as UDP is, must not make another class's free. */
function lacksControlCost(costs: ClassCosts, step: FallbackStep): boolean {
  return costs.controlSeconds === null || (step !== 'own' && costs.controlSeconds.value === 0);
}

function controlCost(costs: ClassCosts, step: FallbackStep): UnitCost {
  if (costs.controlSeconds && !lacksControlCost(costs, step)) return costs.controlSeconds;
  return { value: costs.dataSeconds.value, origin: 'assumed' };
}

/** Only TCP is reassembled. */
function unitCostsOf(costs: ClassCosts, step: FallbackStep, isTcp: boolean, { rescan }: IpsCosts): UnitCosts {
  const { dataSeconds: data, rFac } = costs;
  const reassembly = {
    value: isTcp && rFac ? data.value * rFac.value : 0,
    origin: weakestOrigin(data.origin, rFac?.origin ?? 'assumed'),
  };
  return [[CONTROL, controlCost(costs, step)], [DATA, data], [REASSEMBLY, reassembly], ...furtherTerms(costs, rescan)];
}

/** Of a term, in each of a class's buckets and in its mean flow. The devices of a ranking share these. */
const quantitiesIn = memoised(({ buckets }: MixClass) =>
  memoised(({ quantity }: IpsTerm<Bucket>) => {
    const byBucket = buckets.map((bucket) => bucket.share * quantity(bucket));
    return { byBucket, total: sum(byBucket) };
  }),
);

interface Price {
  costs: ClassCosts;
  unitCosts: UnitCosts;
}

/** Each price, with a class's quantities in the buckets where it is the dearest. */
function byDearest(mixClass: MixClass, prices: readonly Price[]): [Price, (term: IpsTerm<Bucket>) => number][] {
  const quantityOf = quantitiesIn(mixClass);
  const [only] = prices;
  if (only && prices.length === 1) return [[only, (term) => quantityOf(term).total]];
  const times = prices.map((price) => ({
    price,
    byBucket: weightedSum(price.unitCosts.map(([term, { value }]) => [quantityOf(term).byBucket, value])),
  }));
  const dearest = groupBy(
    [...mixClass.buckets.keys()],
    (at) => maxBy(times, ({ byBucket }) => byBucket[at] ?? 0).price,
  );
  return [...dearest].map(([price, places]) => [
    price,
    (term) => {
      const { byBucket } = quantityOf(term);
      return sumBy(places, (at) => byBucket[at] ?? 0);
    },
  ]);
}

/** The part of a traffic class that one class of the sheet prices. */
interface PricedPart {
  mixClass: MixClass;
  costs: ClassCosts;
  step: FallbackStep;
  charges: Charge[];
}

function priceClass(mixClass: MixClass, { step, classes }: Candidates, ips: IpsCosts, tuning: Tuning): PricedPart[] {
  const { definition: traffic } = mixClass;
  const { name, transport } = traffic;
  const prices = classes.map((costs) => {
    const unitCosts = unitCostsOf(costs, step, transport === 'tcp', ips);
    if (tuning === UNTUNED) return { costs, unitCosts };
    const subject = { ips, traffic, control: controlCost(costs, step), data: costs.dataSeconds };
    return { costs, unitCosts: tunedUnitCosts(unitCosts, tuning, subject) };
  });
  return byDearest(mixClass, prices).map(([{ costs, unitCosts }, quantityOf]) => {
    const standIn = step === 'own' ? '' : ` (as ${costs.name})`;
    const charges = unitCosts.map(([ipsTerm, { value, origin }]) =>
      charge(
        {
          engine: 'ips',
          term: ipsTerm.term,
          unit: ipsTerm.unit,
          label: `${name} ${ipsTerm.label}${standIn}`,
          classIndex: mixClass.index,
          pricedAs: costs.name,
        },
        mixClass.flowShare * quantityOf(ipsTerm),
        { value, origin: step === 'own' ? origin : 'assumed' },
      ),
    );
    return { mixClass, costs, step, charges: charges.filter(({ secondsPerFlow }) => secondsPerFlow > 0) };
  });
}

/** The classes of the sheet that price TCP traffic while lacking something that it needs. */
function lacking(parts: readonly PricedPart[], lacks: (part: PricedPart) => boolean): string[] {
  const tcp = parts.filter(({ mixClass }) => mixClass.definition.transport === 'tcp');
  return tcp.filter(lacks).map(({ costs }) => costs.name);
}

function controlAssumptions(parts: readonly PricedPart[]): Notice[] {
  const names = lacking(parts, ({ costs, step }) => lacksControlCost(costs, step));
  const message = (): string =>
    `The sheet has no control-packet cost for ${formatList(names)}, so the data-packet cost is used.`;
  return when(names.length > 0, 'control-cost', message);
}

/** A warning, where the missing control cost is only an assumption: this one errs on the hopeful side. */
function reassemblyWarnings(parts: readonly PricedPart[]): Notice[] {
  const names = lacking(parts, ({ costs }) => costs.rFac === null);
  const message = (): string =>
    `The sheet has no rFac for ${formatList(names)}. Unless its data-packet cost includes reassembly, the figure is too hopeful.`;
  return when(names.length > 0, 'no-rfac', message);
}

/** Ours: time = Σ t × (1 + k × (1 − Σ w²)), over the sheet's classes. */
function mixCharges(parts: readonly PricedPart[], { mixFactor }: IpsCosts): Charge[] {
  if (!mixFactor) return [];
  const seconds = [...groupBy(parts, ({ costs }) => costs).values()].map((own) => sumBy(own, secondsPerFlowOf));
  const value = sum(seconds) * mixFactor.value * interleaving(seconds);
  const item = {
    engine: 'ips',
    term: 'mix',
    unit: 'flows',
    label: 'interleaving of classes',
    classIndex: null,
    pricedAs: null,
  } as const;
  return value > 0 ? [charge(item, 1, { value, origin: weakestOrigin('derived', mixFactor.origin) })] : [];
}

const DETECTION_ONLY: Notice = {
  code: 'detection-time',
  message:
    "The IPS costs are detection time only, which was at most 90% of the engine's time in Beyene's measurements. " +
    'Receiving and decoding packets come on top.',
};

function plainHttpAssumptions(charges: readonly Charge[]): Notice[] {
  const message =
    'HTTP is priced as one uncompressed response per connection. On Suricata, gzip bodies left under half of the ' +
    'predicted capacity, and keep-alive gave half as much again.';
  return when(
    charges.some(({ term }) => term === 'rescan'),
    'plain-http',
    message,
  );
}

export function prenips(mix: Mix, given: IpsCosts, tuning = UNTUNED): EngineCost {
  const ips = tuning.depth?.by === 'steps' ? cutSteps(given, tuning.depth.bytes) : given;
  const candidatesFor = candidateFinder(ips.classes);
  const parts = concatenated(
    presentClasses(mix).map((mixClass) => priceClass(mixClass, candidatesFor(mixClass.definition), ips, tuning)),
  );
  const classCharges = concatenated(parts.map(({ charges }) => charges));
  const knownControlCosts = ips.classes.filter(({ controlSeconds }) => controlSeconds?.value);
  const synCosts = knownControlCosts.length > 0 ? knownControlCosts : ips.classes;
  return {
    engine: 'ips',
    charges: classCharges.concat(mixCharges(parts, ips)),
    synSeconds:
      (tuning.rules.value / tuning.speedUp.value) *
      Math.max(
        ...synCosts.map((costs) => controlCost(costs, 'last-resort').value + (costs.perFlowSeconds?.value ?? 0)),
      ),
    lastResortSeconds: sumBy(parts, (part) => (part.step === 'last-resort' ? secondsPerFlowOf(part) : 0)),
    assumptions: () => [
      ...(ips.timed === 'detection' ? [DETECTION_ONLY] : []),
      ...controlAssumptions(parts),
      ...plainHttpAssumptions(classCharges),
    ],
    warnings: () => [
      ...fallbackWarnings(
        parts.map(({ mixClass, costs, step }) => ({ className: mixClass.definition.name, step, pricedAs: costs.name })),
      ),
      ...reassemblyWarnings(parts),
    ],
  };
}
