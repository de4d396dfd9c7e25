/** Ranks devices for one mix, one demand and the features that are needed. All of it is ours. */
import { InputError, quote } from '../../base/errors';
import { formatCount } from '../../base/format';
import { FORMAT_VERSION } from '../../base/limits';
import { when } from '../../base/notice';
import type { Notice } from '../../base/schema';
import { PRESETS } from '../../catalogue/presets';
import { findBuiltIn } from '../../catalogue/versions';
import { FEATURE_LABELS } from '../../devices/configurations';
import { deviceName, type Feature } from '../../devices/sheet';
import type { Subject } from '../../explain/answer';
import { worded } from '../../explain/notices';
import { assess, estimateOrNull, steadyDemandOf } from '../../model/assess';
import { verdictSchema } from '../../model/prediction';
import { DERIVED_LOW_FACTOR } from '../../model/range';
import { warningsOf } from '../../model/review';
import type { Scenario } from '../../model/scenario';
import { SERVICE_KINDS, shareInMix } from '../../model/services';
import type { Estimate } from '../../model/verdict';
import { mixOf } from '../../traffic/mix';
import { choicesAmong, type Candidate, type Choice } from './candidates';
import type { CompareSettings, Comparison, RankedDevice } from './schema';

export interface Ranked {
  choice: Choice;
  device: RankedDevice;
}

function describe({ id, version, document, lacks }: Choice, estimate: Estimate | null): RankedDevice {
  const { vendor, model, configuration, firmware, evidence, price, warnings } = document;
  const gigabits = (estimate?.capacity.bitsPerSecond ?? 0) / 1e9;
  return {
    id,
    version,
    vendor,
    model,
    configuration,
    firmware,
    evidence,
    verdict: estimate?.verdict ?? 'unknown',
    lacks,
    utilisation: estimate?.utilisation ?? null,
    capacity: estimate?.capacity ?? null,
    range: estimate?.range ?? null,
    limitedBy: estimate?.limitedBy ?? null,
    isLowerBound: estimate?.isLowerBound ?? false,
    isUpperBound: estimate?.isUpperBound ?? false,
    growth: estimate?.growth ?? null,
    price,
    pricePerGigabit: price && gigabits > 0 ? { ...price, amount: price.amount / gigabits } : null,
    warnings,
  };
}

const compareNumbers = (a: number, b: number): number => Number(a > b) - Number(a < b);

/** Known prices come first. Those in different currencies cannot be compared, so each currency stays together. */
function byPrice({ price: a }: RankedDevice, { price: b }: RankedDevice): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return a.currency === b.currency ? a.amount - b.amount : a.currency.localeCompare(b.currency);
}

/** Of those that fit, the cheapest and then the smallest. Of the others, those that come nearest to fitting. */
export function byMerit(a: RankedDevice, b: RankedDevice): number {
  const byVerdict = verdictSchema.options.indexOf(a.verdict) - verdictSchema.options.indexOf(b.verdict);
  const byUtilisation = compareNumbers(a.utilisation ?? Infinity, b.utilisation ?? Infinity);
  return byVerdict || (a.verdict === 'fits' ? byPrice(a, b) || -byUtilisation : byUtilisation);
}

export function rank(choices: readonly Choice[], { traffic, scenario }: Omit<Subject, 'device'>): Ranked[] {
  return choices
    .map((choice) => {
      const estimate = choice.lacks.length > 0 ? null : estimateOrNull(choice.document, traffic, scenario);
      return { choice, device: describe(choice, estimate) };
    })
    .toSorted((a, b) => byMerit(a.device, b.device));
}

/** What the devices are compared on. */
type Need = Omit<Subject, 'device'>;

const SHORTLIST_LENGTH = 6;

/** Stating a TLS or IPsec share makes that feature needed. If it is needed and no class of the mix uses it, all traffic does. */
function settleServices(
  { traffic, scenario }: Need,
  wanted: readonly Feature[],
): { scenario: Scenario; features: Feature[]; warnings: Notice[] } {
  const mix = mixOf(traffic);
  const shared = SERVICE_KINDS.filter((kind) => scenario[`${kind}Share`]);
  const unseen = SERVICE_KINDS.filter(
    (kind) => wanted.includes(kind) && scenario[`${kind}Share`] === null && shareInMix(mix, kind) === 0,
  );
  return {
    scenario: { ...scenario, ...Object.fromEntries(unseen.map((kind) => [`${kind}Share`, 1])) },
    features: [...new Set([...wanted, ...shared])],
    warnings: unseen.map((kind) => ({
      code: 'whole-share',
      message: `No class of this mix is known to need ${FEATURE_LABELS[kind]}, so all of it is taken to. Give the share if it is less.`,
    })),
  };
}

/** It is checked once here, or each device would refuse the question in turn and seem to lack figures. */
function demandOf({ traffic, scenario }: Need): number | null {
  if (scenario.sizeFor !== null && traffic.timeSeries) return null;
  const demand = steadyDemandOf(traffic, scenario);
  if (demand === null) throw new InputError('A comparison needs a demand. Give the peak rate to carry.');
  return demand;
}

function onOtherMixes(
  leaders: readonly Ranked[],
  { mixes, features }: CompareSettings,
  asked: Scenario,
): Comparison['mixes'] {
  return [...new Set(mixes)].map((id) => {
    const preset = findBuiltIn(PRESETS, id);
    if (!preset) throw new InputError(`There is no preset ${quote(id)}. "headroom list" shows the ids.`);
    const { scenario } = settleServices({ traffic: preset.document, scenario: asked }, features);
    const estimates = leaders.map(({ choice }) =>
      estimateOrNull(choice.document, preset.document, { ...scenario, sizeFor: null }),
    );
    return {
      id,
      name: preset.document.name,
      bitsPerSecond: estimates.map((estimate) => estimate?.capacity.bitsPerSecond ?? null),
      isLowerBound: estimates.map((estimate) => estimate?.isLowerBound ?? false),
      isUpperBound: estimates.map((estimate) => estimate?.isUpperBound ?? false),
    };
  });
}

const ORDER: Notice = {
  code: 'ranking',
  message:
    'Devices that fit come first: the cheapest, where prices are known, and otherwise the smallest. Each is shown in its ' +
    'lightest configuration that has the needed features. The verdict is for the demand as it is now.',
};

/** The leader's warnings are given in full, since it is the one that will be bought. */
function leaderWarnings([leader]: readonly Ranked[], { traffic, scenario }: Need): Notice[] {
  if (!leader) return traffic.warnings;
  const sheet = leader.choice.document;
  const own = [...worded(warningsOf(assess(sheet, traffic, scenario))), ...sheet.warnings];
  return [
    ...own.map(({ code, message }) => ({ code, message: `${deviceName(sheet)}: ${message}` })),
    ...traffic.warnings,
  ];
}

export function compare(
  asked: Need,
  settings: CompareSettings,
  candidates: readonly Candidate[],
): { comparison: Comparison; ranked: Ranked[] } {
  const { traffic } = asked;
  const { scenario, features, warnings } = settleServices(asked, settings.features);
  const demandBitsPerSecond = demandOf(asked);
  const ranked = rank(choicesAmong(candidates, features), { traffic, scenario });
  const leaders = ranked.slice(0, SHORTLIST_LENGTH).filter(({ device }) => device.capacity !== null);
  const derived = ranked.filter(({ device }) => device.range?.basis === 'datasheet');
  const comparison: Comparison = {
    formatVersion: FORMAT_VERSION,
    kind: 'comparison',
    traffic: { name: traffic.name, source: traffic.source },
    scenario,
    features,
    demandBitsPerSecond,
    devices: ranked.map(({ device }) => device),
    mixes: onOtherMixes(leaders, settings, asked.scenario),
    assumptions: [
      ORDER,
      ...when(
        derived.length > 0,
        'derived-sheets',
        `For ${formatCount(derived.length, 'device')}, only a datasheet is known. Such a device fits only if the demand is ` +
          `within the low end of its range, which is at most ${DERIVED_LOW_FACTOR} times its estimate.`,
      ),
      ...when(
        scenario.yearlyGrowth,
        'steady-growth',
        'The demand grows by the same share each year, and its mix stays as it is.',
      ),
    ],
    warnings: [...warnings, ...leaderWarnings(leaders, { traffic, scenario })],
  };
  return { comparison, ranked };
}
