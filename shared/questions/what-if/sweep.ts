/** Capacity at each step of one input, with all else as it is. */
import { maxBy } from '../../base/collections';
import { when } from '../../base/notice';
import { INPUT_NAMES } from '../choices';
import { INPUTS, isLogarithmic, VALUE_FORMATS, variedOf, within, type Dial, type Span } from './inputs';
import { classNamesOf } from './reshape';
import { outlookOf, type Effect, type InputName, type Noted, type Sweep, type SweepSettings } from './schema';
import { predictVariant, sessionsHeld, type Variant } from './variant';

const LINEAR_STEPS = 10;
const LOGARITHMIC_STEPS = 12;

function spanOf(dial: Dial, { from, to }: SweepSettings): Span {
  const [usualFrom, usualTo] = from !== null && to !== null ? [from, to] : dial.usual();
  const start = from ?? (to !== null && to <= usualFrom ? to / 10 : usualFrom);
  return [within(dial, start), within(dial, to ?? (start >= usualTo ? 10 * start : usualTo))];
}

function stepsOver([from, to]: Span): number[] {
  const byRatio = isLogarithmic(from, to);
  const count = byRatio ? LOGARITHMIC_STEPS : LINEAR_STEPS;
  const inner = Array.from({ length: count - 1 }, (_, at) => (at + 1) / count).map((way) =>
    byRatio ? Number((from * (to / from) ** way).toPrecision(2)) : Number((from + way * (to - from)).toPrecision(12)),
  );
  return [from, ...inner, to];
}

/** The present value is among them if the span holds it, in place of any step that it all but equals. */
function valuesOf(steps: readonly number[], [from, to]: Span, present: number): number[] {
  const others = steps.filter((step) => Math.abs(step - present) > 1e-9 * present);
  const holdsPresent = others.length < steps.length || (from <= present && present <= to);
  return [...new Set(holdsPresent ? [...others, present] : others)].toSorted((a, b) => a - b);
}

/** With a warning in place of the answer, if the input does not apply. */
export function sweepOf(base: Variant, settings: SweepSettings): Noted<Sweep | null> {
  const { label, unit, dialOf } = INPUTS[settings.input];
  const refused = (reason: string): Noted<null> => ({
    answer: null,
    warnings: [{ code: 'no-sweep', message: `${label} cannot be swept. ${reason}` }],
  });
  const dial = dialOf(base, settings.className);
  if (typeof dial === 'string') return refused(dial);
  const span = spanOf(dial, settings);
  const bounds = `can only go from ${dial.possible.map(VALUE_FORMATS[unit]).join(' to ')} here`;
  if (span[0] >= span[1]) return refused(`It ${bounds}.`);

  const steps = stepsOver(span).map((value) => (unit === 'count' ? Math.round(value) : value));
  const { demandBitsPerSecond: demand } = base.scenario;
  const runs = valuesOf(steps, span, dial.present).map((value) => {
    const variant = value === dial.present ? base : dial.set(value);
    return { value, prediction: predictVariant(variant), sessionsHeld: demand && sessionsHeld(variant, demand) };
  });
  const isCut = [settings.from, settings.to].some((end) => end !== null && within(dial, end) !== end);
  return {
    answer: {
      ...variedOf(settings.input, dial),
      points: runs.map(({ prediction, ...point }) => ({ ...point, ...outlookOf(prediction) })),
    },
    assumptions: runs.at(-1)?.prediction.assumptions,
    warnings: when(isCut, 'sweep-cut', `${label} ${bounds}, so the sweep stops there.`),
  };
}

/** Which inputs matter most: each is doubled or halved alone, whichever leaves less capacity. Ours. */

/** Those with the most bits. */
const RANKED_CLASSES = 3;

function effectOf(input: InputName, dial: Dial, presentBitsPerSecond: number): Noted<Effect>[] {
  const { present, trial = 0, times = (factor: number) => factor * present } = dial;
  const trials = [Math.max(times(2), trial), times(0.5)]
    .map((value) => within(dial, value))
    .filter((value) => Math.abs(value - present) > 1e-9 * present)
    .map((value) => ({ value, prediction: predictVariant(dial.set(value)) }));
  if (trials.length === 0) return [];
  // Rounded, so that noise in the last digits is neither an effect nor a reason to prefer halving.
  const changeOf = ({ prediction }: (typeof trials)[number]): number =>
    Math.round(1e12 * (prediction.capacity.bitsPerSecond / presentBitsPerSecond)) / 1e12 - 1;
  const worst = maxBy(trials, (tried) => -changeOf(tried));
  const answer = {
    ...variedOf(input, dial),
    changedValue: worst.value,
    outlook: outlookOf(worst.prediction),
    capacityChange: changeOf(worst),
  };
  return [{ answer, assumptions: worst.prediction.assumptions }];
}

export function rankingOf(base: Variant, presentBitsPerSecond: number): Noted<Effect>[] {
  if (presentBitsPerSecond === 0) return [];
  const effects = INPUT_NAMES.flatMap((input) => {
    const classNames = input === 'class-share' ? classNamesOf(base.traffic).slice(0, RANKED_CLASSES) : [null];
    return classNames
      .map((className) => INPUTS[input].dialOf(base, className))
      .flatMap((dial) => (typeof dial === 'string' ? [] : effectOf(input, dial, presentBitsPerSecond)));
  });
  return effects.toSorted((a, b) => Math.abs(b.answer.capacityChange) - Math.abs(a.answer.capacityChange));
}
