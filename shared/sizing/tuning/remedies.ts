/** For an IPS that does not fit, the mildest change of each kind that makes it fit, or else the one that helps most. */
import { groupBy, maxBy } from '../../collections';
import { formatNumber } from '../../format';
import { leversOf, type Lever } from './levers';
import type { Outlook, Remedy } from './result';
import { outlookOf, type Trial } from './trial';

/** A change that neither suffices nor gains this much is not worth listing. */
const LEAST_GAIN_FACTOR = 1.02;

const fits = ({ verdict }: Outlook): boolean => verdict === 'fits';

/** By bisection. It must hold for the last step, and for every step after one that it holds for. */
function firstStep(steps: readonly number[], last: number, holds: (step: number) => boolean): number {
  let [low, high] = [0, steps.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(steps[middle] ?? last)) high = middle;
    else low = middle + 1;
  }
  return steps[low] ?? last;
}

function remedyOf({ current, settings, predictAt }: Trial, lever: Lever): Remedy | null {
  const { kind, costsSecurity, steps, change } = lever;
  const last = steps.at(-1);
  if (last === undefined) return null;
  const at = (step: number): Outlook => outlookOf(predictAt(change(step)));
  const before = current.capacity.bitsPerSecond;
  const utmost = at(last);
  const most = utmost.capacity.bitsPerSecond;
  if (!fits(utmost) && most <= LEAST_GAIN_FACTOR * before) return null;
  // Where another limit takes over, going further gains nothing.
  const isEnough = fits(utmost) ? fits : ({ capacity }: Outlook) => capacity.bitsPerSecond >= most * (1 - 1e-9);
  const step =
    fits(utmost) || utmost.limitedBy !== 'cpu' ? firstStep(steps, last, (tried) => isEnough(at(tried))) : last;
  const outlook = step === last ? utmost : at(step);
  return {
    kind,
    action: lever.action(step),
    settings: { ...settings, ...change(step) },
    outlook,
    gainFactor: before > 0 ? outlook.capacity.bitsPerSecond / before : null,
    suffices: fits(outlook),
    costsSecurity,
    cost: lever.cost(step, outlook),
  };
}

/** Of the classes that could be bypassed: the one that suffices with the fewest bytes given up, or else that gains most. */
function bestOf(remedies: readonly Remedy[]): Remedy {
  const enough = remedies.filter(({ suffices }) => suffices);
  return enough.length > 0
    ? maxBy(enough, ({ outlook }) => -(outlook?.uninspected.payloadShare ?? 1))
    : maxBy(remedies, ({ outlook }) => outlook?.capacity.bitsPerSecond ?? 0);
}

function clusterRemedy({ prediction: { utilisation, scenario, isLowerBound } }: Trial): Remedy {
  // A perfect split is the best that a cluster can do.
  const least =
    utilisation === null || isLowerBound ? 2 : Math.max(2, Math.ceil(utilisation / scenario.targetUtilisation));
  return {
    kind: 'cluster',
    action: `Spread the traffic over a cluster of ${formatNumber(least)} or more of these`,
    settings: null,
    outlook: null,
    gainFactor: null,
    suffices: null,
    costsSecurity: false,
    cost: 'Nothing in security. It needs the further sensors, and a splitter in front of them.',
  };
}

export function remediesOf(trial: Trial): Remedy[] {
  const { verdict } = trial.current;
  if (verdict === null || verdict === 'fits') return [];
  const found = leversOf(trial).flatMap((lever) => remedyOf(trial, lever) ?? []);
  const remedies = [...groupBy(found, ({ kind }) => kind).values()].map(bestOf);
  return [...remedies, clusterRemedy(trial)].toSorted(
    (a, b) =>
      Number(a.costsSecurity) - Number(b.costsSecurity) || Number(a.suffices === false) - Number(b.suffices === false),
  );
}
