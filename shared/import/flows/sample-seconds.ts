/**
 * Cuts a large sample of a recording's seconds down to the few that a profile keeps, with the least harm to the 95th
 * percentile on any device. Alike seconds are grouped, and one true second of each group stands for them all.
 */
import { maxBy, sum, sumBy } from '../../base/collections';
import { quantile } from '../../base/statistics';
import { WORK, WORK_FIELDS } from './session';
import { OPEN_SESSIONS_COLUMN, rowsOf, totalOf, type WorkTable } from './time-slices';

export interface Sample extends WorkTable {
  /** The seconds that each stands for. */
  weights: number[];
}

/** Seconds that are this many times a measure's 95th percentile are above the device's too, so they need no telling apart. */
const FAR_ABOVE = 3;

interface Group {
  members: number[];
  weight: number;
  /** The measure in which its members differ most, its mean, and its standard deviation. */
  values: Float64Array;
  mean: number;
  spread: number;
}

/** What a device's load may depend on, each in units of its 95th percentile. A class's bytes are in those of all bytes. */
function measuresOf(sample: Sample): Float64Array[] {
  const { columns, weights } = sample;
  const scaled = (values: Float64Array, by = values): Float64Array => {
    const mean = sum(weights.map((weight, at) => weight * by[at]!)) / sum(weights);
    const unit = Math.max(quantile(by, 0.95, weights), mean) || 1;
    return values.map((value) => Math.min(FAR_ABOVE, value / unit));
  };
  const bytes = totalOf(sample, WORK.frameBytes);
  const control = totalOf(sample, WORK.controlPackets);
  const packets = totalOf(sample, WORK.dataPackets).map((data, at) => data + control[at]!);
  return [
    ...[bytes, packets, totalOf(sample, WORK.firstPackets)].map((values) => scaled(values)),
    ...[...columns].flatMap(([column, values]) => {
      if (column === OPEN_SESSIONS_COLUMN) return [scaled(values)];
      return column % WORK_FIELDS === WORK.frameBytes ? [scaled(values, bytes)] : [];
    }),
  ];
}

/** @returns At most so many seconds, with the same weight in all. */
export function thinned(sample: Sample, most: number): Sample {
  if (sample.weights.length <= most) return sample;
  const measures = measuresOf(sample);
  const weightOf = (at: number): number => sample.weights[at]!;
  const groupOf = (members: number[]): Group => {
    const weight = sumBy(members, weightOf);
    const byMeasure = measures.map((values): Group => {
      const mean = sumBy(members, (at) => weightOf(at) * values[at]!) / weight;
      const spread = Math.sqrt(sumBy(members, (at) => weightOf(at) * (values[at]! - mean) ** 2) / weight);
      return { members, weight, values, mean, spread };
    });
    return maxBy(byMeasure, ({ spread }) => spread);
  };
  // A group adds to a percentile's error by its weight and its spread, and only where its seconds are high ones.
  const errorOf = ({ weight, spread, mean }: Group): number => weight * spread * Math.min(1, mean + spread);

  const groups = [groupOf([...sample.weights.keys()])];
  while (groups.length < most) {
    const worst = maxBy(groups, errorOf);
    const { members, values, mean, spread } = worst;
    const halves = [members.filter((at) => values[at]! <= mean), members.filter((at) => values[at]! > mean)];
    if (spread < 1e-6 || halves.some(({ length }) => length === 0)) break;
    groups.splice(groups.indexOf(worst), 1, ...halves.map(groupOf));
  }
  const chosen = groups
    .map(({ members, weight, values }) => {
      const median = quantile(
        members.map((at) => values[at]!),
        0.5,
        members.map(weightOf),
      );
      return { row: members.find((at) => values[at] === median)!, weight };
    })
    .toSorted((a, b) => a.row - b.row);
  return {
    ...rowsOf(
      sample,
      chosen.map(({ row }) => row),
    ),
    weights: chosen.map(({ weight }) => weight),
  };
}
