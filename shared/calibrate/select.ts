/** Chooses among sets of terms by cross-validation, and says how well the chosen one did. */
import { sumBy } from '../base/collections';
import { quantile } from '../base/statistics';
import type { Sheet } from '../devices/sheet';
import { crossValidate, fit, type Fit, type Problem } from './fit';
import type { Run } from './runs';

export interface Tried<P extends Problem> {
  problem: P;
  fitted: Fit;
  /** Each run's time, as fitted without it. */
  leftOut: (number | null)[];
}

export function tryOut<P extends Problem>(problem: P): Tried<P> {
  return { problem, fitted: fit(problem), leftOut: crossValidate(problem) };
}

const MIN_COMPARED_RUNS = 3;
/** More terms must cut the error by a tenth, and by more than rounding. */
const GAIN = { share: 0.9, least: 1e-4 };
/** One wild run should not settle it. */
const MAX_LOG_ERROR = 1;

/**
 * @param judged The runs to compare them on.
 * @param share What must be left of the error, at most.
 */
export function isBetter<P extends Problem>(
  richer: Tried<P>,
  simpler: Tried<P>,
  judged: readonly number[] = [...richer.problem.seconds.keys()],
  share = GAIN.share,
): boolean {
  const { seconds } = richer.problem;
  const runs = judged.filter((run) => richer.leftOut[run] !== null && simpler.leftOut[run] !== null);
  const errorOf = ({ leftOut }: Tried<P>): number =>
    sumBy(runs, (run) => Math.min(MAX_LOG_ERROR, Math.abs(Math.log((leftOut[run] ?? 0) / (seconds[run] ?? NaN))))) /
    runs.length;
  const isTested = runs.length >= Math.max(MIN_COMPARED_RUNS, judged.length / 2);
  return isTested && errorOf(richer) < share * errorOf(simpler) - GAIN.least;
}

/** With fewer left-out runs than this, a 90% interval would be a guess. */
export const MIN_INTERVAL_RUNS = 10;

/** The furthest that a sheet's interval may reach, either way. */
const MOST_FACTOR = 1000;

type Errors = Pick<NonNullable<Sheet['accuracy']>, 'lowFactor' | 'highFactor' | 'runs' | 'medianError' | 'worstError'>;

/**
 * The interval that holds the best 90% of the left-out runs, as factors on capacity. Capacity is the inverse of time, so
 * each factor is predicted time over measured time.
 */
export function errorsOf(leftOut: readonly (number | null)[], runs: readonly Run[]): Errors | null {
  const factors = leftOut.flatMap((seconds, run) =>
    seconds === null ? [] : [Math.min(MOST_FACTOR, Math.max(1 / MOST_FACTOR, seconds / (runs[run]?.seconds ?? NaN)))],
  );
  if (factors.length < MIN_INTERVAL_RUNS) return null;
  const held = factors.toSorted((a, b) => Math.abs(a - 1) - Math.abs(b - 1)).slice(0, Math.ceil(0.9 * factors.length));
  const errors = factors.map((factor) => Math.abs(1 / factor - 1));
  const interval = { lowFactor: Math.min(1, ...held), highFactor: Math.max(1, ...held) };
  return { ...interval, runs: factors.length, medianError: quantile(errors, 0.5), worstError: quantile(errors, 1) };
}
