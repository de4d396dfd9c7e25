/**
 * The time that an engine spends in each interval of a recording (ours): the same Σ work × unit cost, on each interval's
 * work. A class keeps its flow sizes throughout. So if a term counts a tenth of the class's bytes in the mean flow, such as
 * those within a depth, it counts a tenth of them in every interval.
 */
import { concatenated, groupBy, memoised, sumBy } from '../base/collections';
import type { ClassCosts } from '../devices/costs';
import type { Mix } from '../traffic/mix';
import { meanWorkOf } from '../traffic/series';
import { seriesKey, type Intervals } from '../traffic/slices';
import { mapWork, WORK_FIELD_NAMES, type Work } from '../traffic/work';
import { sumInto, weightsOf, type Weighted } from './columns';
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

const NO_WORK = mapWork(() => 0);
const weightsOfTerm = memoised(({ work }: Term) => weightsOf(NO_WORK, work).map(([, weight]) => weight));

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
    weightsOfTerm(term).forEach((weight, at) => (seconds[at]! += weight * secondsPerWork));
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

/** Σ t × (1 + k × interleaving) in each interval, where each t is the time of one of the sheet's classes. */
function withMixFactor(length: number, bySheetClass: readonly Weighted[][], mixFactor: number): Float64Array {
  const totals = new Float64Array(length);
  const squares = new Float64Array(length);
  const seconds = new Float64Array(length);
  for (const columns of bySheetClass) {
    sumInto(seconds, columns);
    for (let at = 0; at < length; at++) {
      totals[at]! += seconds[at]!;
      squares[at]! += seconds[at]! * seconds[at]!;
    }
  }
  for (let at = 0; at < length; at++) totals[at]! *= 1 + mixFactor * interleaving(totals[at]!, squares[at]!);
  return totals;
}

/** @returns An engine's seconds of work for each second of some intervals. All 0 where the device lacks the engine. */
export function engineSecondsOver(
  { sheet, mix, engines }: Workload,
  engine: Engine,
): (intervals: Intervals) => Float64Array {
  const time = engines.find((own) => own.engine === engine);
  const costs = time && classCostsOf(mix, time);
  const mixFactor = engine === 'ips' ? sheet.ips?.mixFactor?.value : 0;
  const priced = (classes: ReturnType<typeof columnsOf>): Weighted[] =>
    concatenated(
      classes.map(
        ({ key, columns }) => costs?.get(key)?.seconds.map((seconds, at): Weighted => [columns[at]!, seconds]) ?? [],
      ),
    );
  return (intervals) => {
    const { length } = intervals.startSeconds;
    if (!mixFactor) return sumInto(new Float64Array(length), priced(columnsOf(intervals)));
    const bySheetClass = groupBy(columnsOf(intervals), ({ key }) => costs?.get(key)?.pricedAs);
    return withMixFactor(length, [...bySheetClass.values()].map(priced), mixFactor);
  };
}
