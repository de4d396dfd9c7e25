/** Capacity as one input varies and all else stays: step by step, and as a ranking of which inputs matter most. */
import { maxBy } from '../../base/collections';
import { when } from '../../base/notice';
import { sessionsAt } from '../../model/workload';
import { INPUT_NAMES } from '../choices';
import { INPUTS, isLogarithmic, VALUE_FORMATS, variedOf, within, type Variable, type Span } from './inputs';
import { classNamesOf } from './reshape';
import type { Effect, InputName, Sweep, SweepSettings } from './schema';
import { assessVariant, variantEstimateOf, type WhatIfFigure, type Variant } from './variant';

const LINEAR_STEPS = 10;
const LOGARITHMIC_STEPS = 12;

function spanOf(variable: Variable, { from, to }: SweepSettings): Span {
  const [usualFrom, usualTo] = from !== null && to !== null ? [from, to] : variable.usual();
  const start = from ?? (to !== null && to <= usualFrom ? to / 10 : usualFrom);
  return [within(variable, start), within(variable, to ?? (start >= usualTo ? 10 * start : usualTo))];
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

/** With a warning in place of the result, if the input does not apply. */
export function sweepOf(base: Variant, settings: SweepSettings): WhatIfFigure<Sweep | null> {
  const { label, unit, variableOf } = INPUTS[settings.input];
  const refused = (reason: string): WhatIfFigure<null> => ({
    result: null,
    warnings: [{ code: 'no-sweep', message: `${label} cannot be swept. ${reason}` }],
  });
  const variable = variableOf(base, settings.className);
  if (typeof variable === 'string') return refused(variable);
  const span = spanOf(variable, settings);
  const bounds = `can only go from ${variable.possible.map(VALUE_FORMATS[unit]).join(' to ')} here`;
  if (span[0] >= span[1]) return refused(`It ${bounds}.`);

  const steps = stepsOver(span).map((value) => (unit === 'count' ? Math.round(value) : value));
  const { demandBitsPerSecond: demand } = base.scenario;
  const runs = valuesOf(steps, span, variable.present).map((value) => {
    return { value, basis: assessVariant(value === variable.present ? base : variable.set(value)) };
  });
  const isCut = [settings.from, settings.to].some((end) => end !== null && within(variable, end) !== end);
  return {
    result: {
      ...variedOf(settings.input, variable),
      points: runs.map(({ value, basis }) => ({
        value,
        sessionsHeld: demand && sessionsAt(basis.workload, demand),
        ...variantEstimateOf(basis),
      })),
    },
    basis: runs.at(-1)?.basis,
    warnings: when(isCut, 'sweep-cut', `${label} ${bounds}, so the sweep stops there.`),
  };
}

/** Those with the most bits. */
const RANKED_CLASSES = 3;

/** Ours: the input is doubled or halved, whichever leaves less capacity. */
function effectOf(input: InputName, variable: Variable, presentBitsPerSecond: number): WhatIfFigure<Effect>[] {
  const { present, trial = 0, times = (factor: number) => factor * present } = variable;
  const trials = [Math.max(times(2), trial), times(0.5)]
    .map((value) => within(variable, value))
    .filter((value) => Math.abs(value - present) > 1e-9 * present)
    .map((value) => ({ value, basis: assessVariant(variable.set(value)) }));
  if (trials.length === 0) return [];
  // Rounded, so that noise in the last digits is neither an effect nor a reason to prefer halving.
  const changeOf = ({ basis }: (typeof trials)[number]): number =>
    Math.round(1e12 * (basis.estimate.capacity.bitsPerSecond / presentBitsPerSecond)) / 1e12 - 1;
  const worst = maxBy(trials, (tried) => -changeOf(tried));
  const result = {
    ...variedOf(input, variable),
    changedValue: worst.value,
    outlook: variantEstimateOf(worst.basis),
    capacityChange: changeOf(worst),
  };
  return [{ result, basis: worst.basis }];
}

export function rankingOf(base: Variant, presentBitsPerSecond: number): WhatIfFigure<Effect>[] {
  if (presentBitsPerSecond === 0) return [];
  const effects = INPUT_NAMES.flatMap((input) => {
    const classNames = input === 'class-share' ? classNamesOf(base.mix).slice(0, RANKED_CLASSES) : [null];
    return classNames
      .map((className) => INPUTS[input].variableOf(base, className))
      .flatMap((variable) => (typeof variable === 'string' ? [] : effectOf(input, variable, presentBitsPerSecond)));
  });
  return effects.toSorted((a, b) => Math.abs(b.result.capacityChange) - Math.abs(a.result.capacityChange));
}
