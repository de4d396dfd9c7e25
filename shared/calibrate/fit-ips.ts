/** PreNIPS's costs, and as many of ours as the runs support, from an IPS's runs. */
import { groupBy, sumBy } from '../base/collections';
import { InputError } from '../base/errors';
import { formatList } from '../base/format';
import { LIMITS } from '../base/limits';
import type { ClassCosts, Figure } from '../devices/costs';
import {
  CONTROL,
  DATA,
  DEFAULT_DEPTHS_BYTES,
  DEFAULT_RESCAN,
  PER_BYTE,
  PER_FLOW,
  rescanned,
  within,
  type IpsTerm,
} from '../model/ips-terms';
import type { Transport } from '../traffic/classes';
import { FREE_SECONDS, independent, type Problem, type Unknown } from './fit';
import type { Run, RunPart } from './runs';
import { isBetter, tryOut, type Tried } from './select';

interface IpsUnknown extends Unknown {
  term: IpsTerm;
}

interface IpsProblem extends Problem {
  unknowns: readonly IpsUnknown[];
}

const PUBLISHED = [DATA, CONTROL];
const LINEAR = [...PUBLISHED, PER_FLOW, PER_BYTE];
const RESCAN = rescanned(DEFAULT_RESCAN);
const DEPTH_STEPS = DEFAULT_DEPTHS_BYTES.toReversed().flatMap((depthBytes) => [
  within(depthBytes, DATA),
  within(depthBytes, PER_BYTE),
]);
/** From the fewest terms to the most. Within a set, a term gives way to those before it where the runs cannot part them. */
const TERM_SETS = [
  PUBLISHED,
  [...PUBLISHED, PER_FLOW],
  [...PUBLISHED, PER_BYTE],
  LINEAR,
  [...LINEAR, RESCAN],
  [...LINEAR, RESCAN, ...DEPTH_STEPS],
];

const measured = (value: number, note: string | null = null): Figure => ({ value, origin: 'measured', note });

function classesIn(runs: readonly Run[]): Map<string, [RunPart, ...RunPart[]]> {
  const classes = groupBy(
    runs.flatMap(({ parts }) => parts),
    ({ name }) => name,
  );
  if (classes.size > LIMITS.fittedClasses)
    throw new InputError(`Runs may have at most ${LIMITS.fittedClasses} classes.`);
  return classes;
}

function unknownsOf(runs: readonly Run[], terms: readonly IpsTerm[]): IpsUnknown[] {
  const names = [...classesIn(runs).keys()];
  return terms
    .flatMap((term) =>
      names
        .filter((name) => term !== RESCAN || name.startsWith('http'))
        .map((group) => ({
          term,
          group,
          work: runs.map(({ parts }) =>
            sumBy(parts, ({ name, flows, perFlow }) => (name === group ? flows * term.quantity(perFlow) : 0)),
          ),
        })),
    )
    .filter(({ work }) => work.some(Boolean));
}

function plainCosts(name: string, transport: Transport): Omit<ClassCosts, 'controlSeconds' | 'dataSeconds' | 'rFac'> {
  return { name, transport, perFlowSeconds: null, perByteSeconds: null, depthSteps: [], perRescannedByteSeconds: null };
}

export function classCostsOf(runs: readonly Run[], { problem, fitted }: Tried<IpsProblem>): ClassCosts[] {
  return [...classesIn(runs)].map(([name, [{ transport }]]) => {
    const costOf = (kind: IpsTerm['term'], depthBytes?: number): Figure | null => {
      const value =
        fitted.costs[
          problem.unknowns.findIndex(
            ({ group, term }) => group === name && term.term === kind && term.depthBytes === depthBytes,
          )
        ];
      return value === undefined ? null : measured(value);
    };
    return {
      ...plainCosts(name, transport),
      controlSeconds: costOf('control'),
      dataSeconds: costOf('data') ?? measured(0),
      rFac: {
        value: 0,
        origin: 'derived',
        note: 'Timing from outside cannot see it, so the other costs include reassembly.',
      },
      perFlowSeconds: costOf('flow'),
      perByteSeconds: costOf('byte'),
      depthSteps: DEFAULT_DEPTHS_BYTES.map((depthBytes) => ({
        depthBytes,
        perPacketSeconds: costOf('depth-packet', depthBytes),
        perByteSeconds: costOf('depth-byte', depthBytes),
      })).filter(({ perPacketSeconds, perByteSeconds }) => perPacketSeconds?.value || perByteSeconds?.value),
      perRescannedByteSeconds: costOf('rescan'),
    };
  });
}

function refuseTangled(runs: readonly Run[], seconds: readonly number[]): void {
  const present = unknownsOf(runs, PUBLISHED);
  const noData = [...classesIn(runs).keys()].find(
    (name) => !present.some(({ group, term }) => group === name && term === DATA),
  );
  if (noData) throw new InputError(`No run has data packets of ${noData}. Add a run of it with some payload.`);
  const told = independent(present, seconds);
  const tangled = present.filter((unknown) => !told.includes(unknown));
  if (tangled.length === 0) return;
  const toAdd = tangled.map(({ group, term }) =>
    term === DATA ? `a run of ${group} alone` : `a run of ${group} alone with much shorter or longer flows`,
  );
  throw new InputError(
    `These runs cannot tell the cost of ${formatList(tangled.map(({ group, term }) => `${group} ${term.label}`))} apart from the others, ` +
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
  refuseTangled(runs, seconds);
  const mixes = runs.flatMap(({ parts }, at) => (new Set(parts.map(({ name }) => name)).size > 1 ? [at] : []));
  const tryTerms = (terms: readonly IpsTerm[], hasMixFactor: boolean): Tried<IpsProblem> =>
    tryOut({ unknowns: independent(unknownsOf(runs, terms), seconds), seconds, hasMixFactor });
  const published = tryTerms(PUBLISHED, false);
  const candidates = TERM_SETS.map((terms) => {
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
export function costsFromTimers(runs: readonly Run[]): ClassCosts[] {
  return [...classesIn(runs)].map(([name, parts]) => {
    const packets = (term: IpsTerm): number => sumBy(parts, ({ flows, perFlow }) => flows * term.quantity(perFlow));
    const time = (timer: keyof NonNullable<RunPart['timers']>): number =>
      sumBy(parts, ({ timers }) => timers?.[timer] ?? 0);
    if (!(packets(DATA) > 0 && time('dataSeconds') > 0))
      throw new InputError(`No run times data packets of ${name}. Add a run of it with some payload.`);
    return {
      ...plainCosts(name, parts[0].transport),
      controlSeconds: packets(CONTROL) > 0 ? measured(time('controlSeconds') / packets(CONTROL)) : null,
      dataSeconds: measured(time('dataSeconds') / packets(DATA)),
      rFac: measured(time('reassemblySeconds') / time('dataSeconds')),
    };
  });
}
