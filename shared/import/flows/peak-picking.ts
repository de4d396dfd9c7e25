/**
 * A long recording keeps only averages, and beside them the seconds that could be the busiest. The device is not known
 * yet, so these are the dearest seconds under many weightings of sessions, packets and bytes.
 */
import { maxBy } from '../../base/collections';
import { FLOW_CLASSES } from './flow-classes';
import { WORK, WORK_FIELDS } from './session';

interface Candidate {
  rates: Float64Array;
  openSessions: number;
}

const WEIGHTS = [0, 0.1, 0.3, 1];
const MEASURES = [WORK.firstPackets, WORK.controlPackets, WORK.dataPackets, WORK.frameBytes];

/** One value for each slice, as a share of the highest. */
function measure(slices: readonly Candidate[], classIds: readonly number[], field: number): Float64Array {
  const values = Float64Array.from(slices, ({ rates }) =>
    classIds.reduce((sum, classId) => sum + rates[classId * WORK_FIELDS + field]!, 0),
  );
  const highest = values.reduce((most, value) => Math.max(most, value), 0);
  return highest > 0 ? values.map((value) => value / highest) : values;
}

function dearest(measures: readonly Float64Array[], weights: readonly number[]): number {
  let best = 0;
  let bestCost = 0;
  for (let at = 0; at < measures[0]!.length; at++) {
    let cost = 0;
    for (let term = 0; term < weights.length; term++) cost += weights[term]! * measures[term]![at]!;
    if (cost > bestCost) [best, bestCost] = [at, cost];
  }
  return best;
}

/** In their order. */
export function pickPeaks<T extends Candidate>(slices: readonly T[]): T[] {
  if (slices.length === 0) return [];
  const classIds = FLOW_CLASSES.map((_, classId) => classId);
  const totals = MEASURES.map((field) => measure(slices, classIds, field));
  const weightings = MEASURES.reduce<number[][]>(
    (partial) => partial.flatMap((weights) => WEIGHTS.map((weight) => [...weights, weight])),
    [[]],
  ).filter((weights) => weights.includes(1));
  const picked = new Set([
    ...weightings.map((weights) => dearest(totals, weights)),
    ...classIds.flatMap((classId) => MEASURES.map((field) => dearest([measure(slices, [classId], field)], [1]))),
  ]);
  const fullest = maxBy(slices, ({ openSessions }) => openSessions);
  return slices.filter((slice, at) => picked.has(at) || slice === fullest);
}
