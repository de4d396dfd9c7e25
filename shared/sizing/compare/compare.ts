/** Ranks devices for one mix, one demand and the features that are needed. All of it is ours. */
import { findBuiltIn } from '../../built-in';
import { FEATURE_LABELS } from '../../devices/configurations';
import { deviceName, type Feature } from '../../devices/sheet';
import { InputError, quote } from '../../errors';
import { formatCount } from '../../format';
import { FORMAT_VERSION } from '../../limits';
import { assessor } from '../../model/assess';
import { NO_SERIES } from '../../model/peaks';
import { predict } from '../../model/predict';
import { DERIVED_LOW_FACTOR } from '../../model/range';
import type { Scenario } from '../../model/scenario';
import { SERVICE_KINDS, shareInMix } from '../../model/services';
import { when } from '../../notice';
import type { Subject } from '../../report/chapter';
import type { Notice } from '../../schema';
import { mixOf } from '../../traffic/mix';
import { PRESETS } from '../../traffic/presets';
import { choicesAmong, type Candidate } from './candidates';
import type { Comparison } from './comparison';
import { rank, type Ranked } from './rank';
import type { CompareSettings } from './settings';

type Question = Omit<Subject, 'device'>;

const SHORTLIST_LENGTH = 6;

/** A stated share makes its service needed. A needed service that the mix shows no traffic for applies to all of it. */
function settleServices(
  { traffic, scenario }: Question,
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

function demandOf({ traffic, scenario }: Question): number | null {
  if (scenario.sizeFor !== null && traffic.timeSeries) return null;
  // Or each device would refuse it in turn, and seem to lack figures.
  if (scenario.sizeFor !== null && scenario.sizeFor !== 'mean') throw new InputError(NO_SERIES);
  const typedRate = traffic.observed && scenario.sizeFor === null ? null : mixOf(traffic).bitsPerSecond;
  const demand = scenario.demandBitsPerSecond ?? typedRate;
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
    const assess = assessor(preset.document, { ...scenario, sizeFor: null });
    const outlooks = leaders.map(({ choice }) => assess(choice.document)?.outlook);
    return {
      id,
      name: preset.document.name,
      bitsPerSecond: outlooks.map((outlook) => outlook?.capacity.bitsPerSecond ?? null),
      isLowerBound: outlooks.map((outlook) => outlook?.isLowerBound ?? false),
      isUpperBound: outlooks.map((outlook) => outlook?.isUpperBound ?? false),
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
function leaderWarnings([leader]: readonly Ranked[], { traffic, scenario }: Question): Notice[] {
  if (!leader) return traffic.warnings;
  const sheet = leader.choice.document;
  return predict(sheet, traffic, scenario).warnings.map((warning) =>
    traffic.warnings.includes(warning) ? warning : { ...warning, message: `${deviceName(sheet)}: ${warning.message}` },
  );
}

export function compare(
  asked: Question,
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
