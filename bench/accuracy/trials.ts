/** Each way of sizing, tried on a run that it has not seen. */
import { bytesIn, type Run, type RunSet } from '../../shared/calibrate/runs';
import type { Sheet } from '../../shared/devices/sheet';
import { publishedSheet } from '../../shared/model/sheet-costs';
import { calibrate, validate } from '../../shared/questions/calibration';
import type { Engine } from './engines';

/** Capacities, in bits per second. */
export interface Trial {
  run: Run;
  measured: number;
  /** What a datasheet would quote: the rate of the easiest traffic. */
  datasheet: number;
  published: number;
  ours: number;
  isInInterval: boolean;
}

const rateOf = ({ parts }: Run, seconds: number): number => (8 * bytesIn(parts)) / seconds;

export function trialOf(run: Run, sheet: Sheet, fittedTo: RunSet): Trial {
  const predicted = (costs: Sheet): number =>
    rateOf(run, validate(costs, { ...fittedTo, runs: [run] }).runs[0]?.predictedSeconds ?? NaN);
  const measured = rateOf(run, run.seconds);
  const ours = predicted(sheet);
  const { lowFactor = 1, highFactor = 1 } = sheet.accuracy ?? {};
  return {
    run,
    measured,
    datasheet: Math.max(...fittedTo.runs.map((other) => rateOf(other, other.seconds))),
    published: predicted(publishedSheet(sheet)),
    ours,
    isInInterval: measured >= lowFactor * ours && measured <= highFactor * ours,
  };
}

/** The terms, the costs and the interval are all found afresh without the run. */
export function leaveOut({ measured, identity }: Engine, run: Run): Trial {
  const others = { ...measured, runs: measured.runs.filter((other) => other !== run) };
  return trialOf(run, calibrate(others, identity).sheet, others);
}
