/** PreNIPS's costs, and as many of ours as the runs support, from an IPS's runs. */
import { z } from 'zod';
import { groupBy, sumBy } from '../base/collections';
import { InputError } from '../base/errors';
import { formatList } from '../base/format';
import { LIMITS } from '../base/limits';
import { classCostsSchema, TERM_LABELS, type Figure } from '../devices/costs';
import {
  countedTerm,
  DEFAULT_DEPTHS_BYTES,
  LINEAR_TERMS,
  SIZE_DEPENDENT_TERMS,
  stepTerms,
  type CountedTerm,
} from '../model/sheet-costs';
import { FREE_SECONDS, independent, measured, type Problem, type Unknown } from './fit';
import type { Run, RunPart } from './runs';
import { isBetter, tryOut, type Tried } from './select';

interface IpsUnknown extends Unknown, CountedTerm {}

interface IpsProblem extends Problem {
  unknowns: readonly IpsUnknown[];
}

const DATA = countedTerm('data');
const CONTROL = countedTerm('control');
const PUBLISHED = [DATA, CONTROL];
const LINEAR = [...PUBLISHED, ...LINEAR_TERMS];
/** Runs do not count transactions. */
const EXTENDED = [...LINEAR, ...SIZE_DEPENDENT_TERMS.filter(({ term }) => term.id !== 'transaction')];
/** From the fewest terms to the most. Where the runs cannot tell two terms of a set apart, the earlier one is kept. */
const TERMS_TO_TRY = [
  PUBLISHED,
  ...LINEAR_TERMS.map((term) => [...PUBLISHED, term]),
  LINEAR,
  EXTENDED,
  [...EXTENDED, ...DEFAULT_DEPTHS_BYTES.toReversed().flatMap(stepTerms)],
];

function classesIn(runs: readonly Run[]): Map<string, [RunPart, ...RunPart[]]> {
  const classes = groupBy(
    runs.flatMap(({ parts }) => parts),
    ({ name }) => name,
  );
  if (classes.size > LIMITS.fittedClasses)
    throw new InputError(`Runs may have at most ${LIMITS.fittedClasses} classes.`);
  return classes;
}

function unknownsOf(runs: readonly Run[], terms: readonly CountedTerm[]): IpsUnknown[] {
  const names = [...classesIn(runs).keys()];
  return terms
    .flatMap((counted) =>
      names
        .filter((name) => counted.term.classes?.test(name) ?? true)
        .map((group) => ({
          ...counted,
          group,
          work: runs.map(({ parts }) =>
            sumBy(parts, ({ name, flows, perFlow }) => (name === group ? flows * counted.quantity(perFlow) : 0)),
          ),
        })),
    )
    .filter(({ work }) => work.some(Boolean));
}

/** For the sheet's schema, which checks them and fills in what is left out. */
type FittedClass = z.input<typeof classCostsSchema>;

export const REASSEMBLY_INCLUDED: Figure = {
  value: 0,
  origin: 'derived',
  note: 'Timing from outside cannot see it, so the other costs include reassembly.',
};

export function classCostsOf(runs: readonly Run[], { problem, fitted }: Tried<IpsProblem>): FittedClass[] {
  const found = problem.unknowns.map((unknown, at) => ({ ...unknown, cost: measured(fitted.costs[at] ?? 0) }));
  return [...classesIn(runs)].map(([name, [{ transport }]]) => {
    const costsAt = (depthBytes?: number): Record<string, Figure> =>
      Object.fromEntries(
        found
          .filter((entry) => entry.group === name && entry.depthBytes === depthBytes)
          .map(({ term, cost }) => [term.cost ?? term.stepCost, cost]),
      );
    const depths = DEFAULT_DEPTHS_BYTES.filter((depthBytes) =>
      Object.values(costsAt(depthBytes)).some(({ value }) => value),
    );
    const depthSteps = depths.map((depthBytes) => ({ depthBytes, ...costsAt(depthBytes) }));
    return { name, transport, dataSeconds: measured(0), rFac: REASSEMBLY_INCLUDED, depthSteps, ...costsAt() };
  });
}

function refuseUndetermined(runs: readonly Run[], seconds: readonly number[]): void {
  const present = unknownsOf(runs, PUBLISHED);
  const noData = [...classesIn(runs).keys()].find(
    (name) => !present.some(({ group, term }) => group === name && term === DATA.term),
  );
  if (noData) throw new InputError(`No run has data packets of ${noData}. Add a run of it with some payload.`);
  const determined = independent(present, seconds);
  const undetermined = present.filter((unknown) => !determined.includes(unknown));
  if (undetermined.length === 0) return;
  const toAdd = undetermined.map(({ group, term }) =>
    term === DATA.term ? `a run of ${group} alone` : `a run of ${group} alone with much shorter or longer flows`,
  );
  throw new InputError(
    `These runs cannot tell the cost of ${formatList(undetermined.map(({ group, term }) => `${group} ${TERM_LABELS[term.id]}`))} apart from the others, ` +
      `since they always come in the same proportion. Add ${formatList(toAdd)}.`,
  );
}

/** One of a class's costs may well be 0, where another carries it. All of them cannot be. */
function refuseFree({ problem, fitted }: Tried<IpsProblem>): void {
  const groups = problem.unknowns.map(({ group }) => group);
  const priced = groups.filter((_, at) => (fitted.costs[at] ?? 0) >= FREE_SECONDS);
  const free = groups.find((group) => !priced.includes(group));
  if (free === undefined) return;
  throw new InputError(
    `The runs contradict each other: they make ${free} free. Check them, and add a run of ${free} alone.`,
  );
}

export function fitIps(runs: readonly Run[]): Record<'published' | 'chosen', Tried<IpsProblem>> {
  const seconds = runs.map((run) => run.seconds);
  refuseUndetermined(runs, seconds);
  const mixes = runs.flatMap(({ parts }, at) => (new Set(parts.map(({ name }) => name)).size > 1 ? [at] : []));
  const tryTerms = (terms: readonly CountedTerm[], hasMixFactor: boolean): Tried<IpsProblem> =>
    tryOut({ unknowns: independent(unknownsOf(runs, terms), seconds), seconds, hasMixFactor });
  const published = tryTerms(PUBLISHED, false);
  const candidates = TERMS_TO_TRY.map((terms) => {
    const apart = terms === PUBLISHED ? published : tryTerms(terms, false);
    const mixed = mixes.length > 1 ? tryTerms(terms, true) : apart;
    // The mix factor acts on mixes alone, so the other runs' error would drown its gain.
    return isBetter(mixed, apart, mixes) || isBetter(mixed, apart) ? mixed : apart;
  });
  const chosen = candidates.reduce((best, candidate) => (isBetter(candidate, best) ? candidate : best), published);
  refuseFree(chosen);
  return { published, chosen };
}

/** The paper's own method: each timer over its packets, and rFac as reassembly time over data-packet time. */
export function costsFromTimers(runs: readonly Run[]): FittedClass[] {
  return [...classesIn(runs)].map(([name, parts]) => {
    const packets = (term: CountedTerm): number => sumBy(parts, ({ flows, perFlow }) => flows * term.quantity(perFlow));
    const time = (timer: keyof NonNullable<RunPart['timers']>): number =>
      sumBy(parts, ({ timers }) => timers?.[timer] ?? 0);
    if (!(packets(DATA) > 0 && time('dataSeconds') > 0))
      throw new InputError(`No run times data packets of ${name}. Add a run of it with some payload.`);
    return {
      name,
      transport: parts[0].transport,
      controlSeconds: packets(CONTROL) > 0 ? measured(time('controlSeconds') / packets(CONTROL)) : null,
      dataSeconds: measured(time('dataSeconds') / packets(DATA)),
      rFac: measured(time('reassemblySeconds') / time('dataSeconds')),
    };
  });
}
