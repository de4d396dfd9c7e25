/**
 * The time that an engine spends in each interval of a recording (ours): the same Σ work × unit cost, on each interval's
 * work. A class keeps its flow sizes throughout. So if a term counts a tenth of the class's bytes in the mean flow, such as
 * those within a depth, it counts a tenth of them in every interval.
 */
import { groupBy, memoised, sum, sumBy } from '../base/collections';
import type { ClassCosts } from '../devices/costs';
import type { Mix } from '../traffic/mix';
import { meanWorkOf } from '../traffic/series';
import { seriesKey, type Intervals } from '../traffic/slices';
import { mapWork, WORK_FIELD_NAMES, type Work } from '../traffic/work';
import type { EngineTime } from './resources';
import { isPaidBy } from './syfi';
import { interleaving, type Charge, type Engine, type Term } from './terms';
import type { Workload } from './workload';

/** A recording keeps the classes of one name and transport together. The devices of a ranking share these. */
const seriesClassesOf = memoised((mix: Mix) =>
  [...groupBy(mix.classes, ({ definition }) => seriesKey(definition))].map(([key, members]) => ({
    key,
    members,
    mean: meanWorkOf(mix, key),
  })),
);

/** A recording has a column for each class and each field of work. */
const columnsOf = memoised(({ classes }: Intervals) =>
  classes.map((entry) => ({
    key: seriesKey(entry),
    columns: WORK_FIELD_NAMES.map((field) => Float64Array.from(entry.workPerSecond[field])),
  })),
);

/** A term's work as a sum of those fields: how much one more of each adds to it. */
const coefficientsOf = memoised(({ work }: Term) =>
  WORK_FIELD_NAMES.map((field) => work(mapWork((other) => Number(other === field)))),
);

/** What one class of the recording costs an engine. */
interface ClassCost {
  mean: Work;
  /** For one more of each field of work. */
  seconds: number[];
  /** The sheet's class that prices it, for the mix factor. */
  pricedAs?: ClassCosts;
}

function addCharge({ term, quantityPerFlow, unitCost }: Charge, payers: readonly ClassCost[]): void {
  const work = sumBy(payers, ({ mean }) => term.work(mean));
  if (work <= 0) return;
  const secondsPerWork = (quantityPerFlow * unitCost.value) / work;
  for (const { seconds } of payers) {
    coefficientsOf(term).forEach(
      (coefficient, at) => (seconds[at] = (seconds[at] ?? 0) + coefficient * secondsPerWork),
    );
  }
}

function classCostsOf(mix: Mix, time: EngineTime): Map<string, ClassCost> {
  const classes = seriesClassesOf(mix).map(({ key, members, mean }) => {
    const cost: ClassCost = { mean, seconds: WORK_FIELD_NAMES.map(() => 0) };
    return { key, members, cost };
  });
  if (time.engine === 'firewall') {
    for (const charge of time.charges) {
      const payers = classes.filter(({ members }) => isPaidBy(charge.term, members[0].definition.transport));
      addCharge(
        charge,
        payers.map(({ cost }) => cost),
      );
    }
  } else {
    for (const { members, cost } of classes) {
      const own = time.classes.filter(({ mixClass, charges }) => members.includes(mixClass) && charges.length > 0);
      cost.pricedAs = own.find(({ mixClass }) => mixClass === members.at(-1))?.costs;
      for (const { charges } of own) for (const charge of charges) addCharge(charge, [cost]);
    }
  }
  return new Map(classes.map(({ key, cost }) => [key, cost]));
}

function addTimes(totals: Float64Array, column: Float64Array, weight: number): void {
  if (weight === 0) return;
  // oxlint-disable-next-line typescript/no-non-null-assertion -- A ranking spends most of its time here.
  for (let at = 0; at < totals.length; at++) totals[at]! += weight * column[at]!;
}

/** An engine's seconds of work for each second of each interval. All 0 where the device lacks the engine. */
export function engineSecondsOver(
  intervals: Intervals,
  { sheet, mix, engines }: Workload,
  engine: Engine,
): Float64Array {
  const totals = new Float64Array(intervals.startSeconds.length);
  const time = engines.find((own) => own.engine === engine);
  if (!time) return totals;
  const costs = classCostsOf(mix, time);
  const secondsOf = (classes: ReturnType<typeof columnsOf>): Float64Array => {
    const seconds = new Float64Array(totals.length);
    for (const { key, columns } of classes) {
      columns.forEach((column, at) => addTimes(seconds, column, costs.get(key)?.seconds[at] ?? 0));
    }
    return seconds;
  };
  const mixFactor = engine === 'ips' ? sheet.ips?.mixFactor?.value : 0;
  if (!mixFactor) return secondsOf(columnsOf(intervals));
  const bySheetClass = [...groupBy(columnsOf(intervals), ({ key }) => costs.get(key)?.pricedAs).values()].map(
    secondsOf,
  );
  const seconds = bySheetClass.map(() => 0);
  for (let at = 0; at < totals.length; at++) {
    for (let group = 0; group < seconds.length; group++) seconds[group] = bySheetClass[group]?.[at] ?? 0;
    totals[at] = sum(seconds) * (1 + mixFactor * interleaving(seconds));
  }
  return totals;
}
