/** Measured runs in, a cost sheet out. */
import { InputError } from '../base/errors';
import { formatCount } from '../base/format';
import { FORMAT_VERSION } from '../base/limits';
import { when } from '../base/notice';
import { parseDocument, type Notice } from '../base/schema';
import { sheetSchema, type Sheet } from '../devices/sheet';
import { DEFAULT_RESCAN } from '../model/sheet-costs';
import type { Problem } from './fit';
import { fitFirewall } from './fit-firewall';
import { classCostsOf, costsFromTimers, fitIps } from './fit-ips';
import { bytesIn, packetsIn, type RunSet } from './runs';
import { errorsOf, MIN_INTERVAL_RUNS, type Tried } from './select';

export interface Identity extends Partial<
  Pick<Sheet, 'configuration' | 'firmware' | 'ruleSet' | 'testMethod' | 'source' | 'date' | 'evidence' | 'cores'>
> {
  vendor: string;
  model: string;
  ipsRules?: number;
}

/** The most that a sheet may hold. */
const MOST_MIX_FACTOR = 10;

function spanOf(values: readonly number[]): { min: number; max: number } | null {
  const known = values.filter((value) => value > 0);
  return known.length > 0 ? { min: Math.min(...known), max: Math.max(...known) } : null;
}

function accuracyOf({ engine, basis, runs }: RunSet, tried: Tried<Problem>): Sheet['accuracy'] {
  const errors = errorsOf(tried);
  const rules = runs.map((run) => run.rules ?? 0);
  const measuredOn = {
    flowBytes: spanOf(runs.flatMap(({ parts }) => parts.map(({ perFlow }) => perFlow.payloadBytes))),
    packetBytes: spanOf(runs.map(({ parts }) => bytesIn(parts) / packetsIn(parts))),
    rules: engine === 'firewall' ? { min: Math.min(...rules), max: Math.max(...rules) } : null,
  };
  return errors && { ...errors, basis, measuredOn };
}

interface Fitted {
  parts: object;
  tried: Tried<Problem> | null;
  warnings: Notice[];
}

function fitRuns(set: RunSet, ipsRules: number | undefined): Fitted {
  const { engine, runs } = set;
  if (engine === 'firewall') {
    const { firewall, tried, warnings } = fitFirewall(runs);
    return { parts: { firewall }, tried, warnings };
  }
  const timed = runs.filter(({ parts }) => parts.every(({ timers }) => timers)).length;
  if (timed === runs.length)
    return {
      parts: { ips: { classes: costsFromTimers(runs), timed: 'detection', rules: ipsRules } },
      tried: null,
      warnings: [],
    };
  if (timed > 0)
    throw new InputError(
      'Only some runs have the three timers. Those time detection alone, so fit them apart from the others.',
    );

  const { published, chosen } = fitIps(runs);
  const classes = classCostsOf(runs, chosen);
  const ips = {
    classes,
    timed: 'whole-engine',
    rules: ipsRules,
    mixFactor: chosen.problem.hasMixFactor
      ? { value: Math.min(MOST_MIX_FACTOR, chosen.fitted.mixFactor), origin: 'measured' }
      : null,
    rescan: classes.some(({ perRescannedByteSeconds }) => perRescannedByteSeconds) ? DEFAULT_RESCAN : null,
    depthApplies: classes.some(({ depthSteps }) => depthSteps?.length) ? 'per-flow' : 'per-packet',
  };
  const publishedFit =
    chosen === published ? null : { classes: classCostsOf(runs, published), accuracy: accuracyOf(set, published) };
  return { parts: { ips, publishedFit }, tried: chosen, warnings: [] };
}

/** `leftOut` is each run's time as fitted without it, where the other runs allow that. */
export function fitSheet(
  set: RunSet,
  { ipsRules, ...identity }: Identity,
): { sheet: Sheet; leftOut: (number | null)[] } {
  const { parts, tried, warnings } = fitRuns(set, ipsRules);
  const accuracy = tried && accuracyOf(set, tried);
  const measure = set.basis === 'cpu-time' ? 'CPU time' : 'the highest loss-free rate';
  const sheet = parseDocument(sheetSchema, {
    formatVersion: FORMAT_VERSION,
    kind: 'cost-sheet',
    features: [set.engine],
    ...identity,
    source: identity.source ?? `Fitted to ${formatCount(set.runs.length, 'run')} that measured ${measure}.`,
    ...parts,
    accuracy,
    warnings: [
      ...warnings,
      ...when(
        tried && !accuracy,
        'few-runs',
        `The sheet rests on too few runs to measure its own error, so its range is assumed. That takes ${MIN_INTERVAL_RUNS} runs which the others can predict.`,
      ),
    ],
  });
  return { sheet, leftOut: tried?.leftOut ?? [] };
}
