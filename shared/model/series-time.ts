/** The time that a device's engines spend in each interval of a recording (ours). */
import { groupBy, memoised, sum, sumBy, weightedSum } from '../base/collections';
import { packetsOf, type Mix } from '../traffic/mix';
import { meanWorkOf } from '../traffic/series';
import { seriesKey, type Intervals } from '../traffic/slices';
import { mapWork, WORK_FIELD_NAMES, type Work } from '../traffic/work';
import type { Charge, EngineCost } from './engine';
import { interleaving } from './ips-terms';
import { ruleWalkers } from './syfi';

const subsequentPackets = (work: Work): number => packetsOf(work) - work.firstPackets;

/** The work that each line item grows with. Each is linear, since a class keeps its flow sizes. */
const QUANTITIES: Record<Exclude<Charge['term'], 'mix'>, (work: Work) => number> = {
  'tcp-first': (work) => work.firstPackets,
  'udp-first': (work) => work.firstPackets,
  'tcp-subsequent': subsequentPackets,
  'udp-subsequent': subsequentPackets,
  rules: ruleWalkers,
  flow: (work) => work.firstPackets,
  byte: (work) => work.payloadBytes,
  'depth-byte': (work) => work.payloadBytes,
  'depth-packet': (work) => work.dataPackets,
  rescan: (work) => work.dataPackets,
  control: (work) => work.controlPackets,
  data: (work) => work.dataPackets,
  uninspected: (work) => work.dataPackets,
  reassembly: (work) => work.dataPackets,
};

/** What one more of each kind of work adds to a quantity. */
const slopesOf = memoised((quantity: (work: Work) => number) =>
  mapWork((field) => quantity(mapWork((other) => Number(other === field)))),
);

const seriesClassesOf = memoised((mix: Mix) =>
  [...groupBy(mix.classes, ({ definition }) => seriesKey(definition))].map(([key, members]) => ({
    key,
    isTcp: members[0].definition.transport === 'tcp',
    indices: members.map(({ index }) => index),
    mean: meanWorkOf(mix, key),
  })),
);

interface ClassPrice {
  /** For one more of each kind of work. */
  seconds: Work;
  pricedAs: string | null;
}

/** By class of the series. */
function pricesOf(mix: Mix, charges: readonly Charge[]): Map<string, ClassPrice> {
  const classes = seriesClassesOf(mix).map((entry) => {
    const pricedAs = charges.find(({ classIndex }) => classIndex === entry.indices.at(-1))?.pricedAs ?? null;
    return { entry, price: { seconds: mapWork(() => 0), pricedAs } };
  });
  for (const { term, classIndex, secondsPerFlow } of charges) {
    if (term === 'mix') continue;
    const payers = classes.filter(({ entry }) =>
      classIndex === null
        ? term === 'rules' || entry.isTcp === term.startsWith('tcp')
        : entry.indices.includes(classIndex),
    );
    const quantity = sumBy(payers, ({ entry }) => QUANTITIES[term](entry.mean));
    const slopes = slopesOf(QUANTITIES[term]);
    for (const { price } of quantity > 0 ? payers : []) {
      price.seconds = mapWork((field) => price.seconds[field] + (slopes[field] * secondsPerFlow) / quantity);
    }
  }
  return new Map(classes.map(({ entry, price }) => [entry.key, price]));
}

/** @returns The engine's seconds of work for each second of some intervals. None where the device lacks it. */
export function timeOver(
  mix: Mix,
  engine: EngineCost | undefined,
  mixFactor: number,
): (intervals: Intervals) => number[] {
  const prices = pricesOf(mix, engine?.charges ?? []);
  const timeOf = (classes: Intervals['classes']): number[] =>
    weightedSum(
      classes.flatMap((entry) => {
        const seconds = prices.get(seriesKey(entry))?.seconds;
        return WORK_FIELD_NAMES.map((field): [number[], number] => [entry.workPerSecond[field], seconds?.[field] ?? 0]);
      }),
    );
  return ({ classes }) => {
    if (!engine) return [];
    if (mixFactor === 0) return timeOf(classes);
    const columns = [...groupBy(classes, (entry) => prices.get(seriesKey(entry))?.pricedAs).values()].map(timeOf);
    return (columns[0] ?? []).map((_, at) => {
      const seconds = columns.map((column) => column[at] ?? 0);
      return sum(seconds) * (1 + mixFactor * interleaving(seconds));
    });
  };
}
