/** Puts the what-if questions together. Each is answered by predicting on a changed copy of the inputs. */
import { groupBy } from '../../base/collections';
import { FORMAT_VERSION } from '../../base/limits';
import { when } from '../../base/notice';
import type { Notice } from '../../base/schema';
import type { Subject } from '../../explain/answer';
import { predict } from '../../explain/predict';
import { SIZE_FOR_LABELS } from '../../explain/summary';
import type { Prediction } from '../../model/prediction';
import { INPUT_NAMES } from '../choices';
import { floodSurvivedOf } from './flood';
import { INPUTS } from './inputs';
import { memberDownOf } from './member-down';
import { outlookOf, type Noted, type WhatIf, type WhatIfSettings } from './schema';
import { rankingOf, sweepOf } from './sweep';
import { variantOf, type Variant } from './variant';

export function unavailableOf(base: Variant): WhatIf['unavailable'] {
  return INPUT_NAMES.flatMap((input) => {
    const reason = INPUTS[input].dialOf(base, null);
    return typeof reason === 'string' ? [{ input, reason }] : [];
  });
}

function momentAssumptions({ peaks, scenario: { sizeFor } }: Prediction): Notice[] {
  if (!sizeFor) return [];
  return when(
    peaks && sizeFor !== 'mean',
    'moment-held',
    `${SIZE_FOR_LABELS[sizeFor]} is taken as the mix and the demand throughout, and its open sessions move in ` +
      'proportion to a change. Only the flood survived looks for that moment afresh.',
  );
}

const FLOOD_ASSUMPTION: Notice = {
  code: 'syn-flood',
  message:
    'Each SYN of a flood costs what a new connection does, takes a 64-byte frame on the ports, and holds a session ' +
    'for the half-open timeout. No flood protection, such as SYN cookies, is allowed for.',
};

/** These tell how a copy was made, or repeat a value that its own table shows. */
const OF_THE_COPY = new Set(['syn-flood', 'shares-normalised', 'estimated-work', 'tls-share', 'ipsec-share']);

/** To those of the prediction, a change adds only kinds that are new. */
function assumptionsOf(prediction: Prediction, parts: readonly Noted<unknown>[]): Notice[] {
  const stated = new Set(prediction.assumptions.map(({ code }) => code));
  const added = parts
    .flatMap(({ assumptions = [] }) => assumptions)
    .filter(({ code }) => !stated.has(code) && !OF_THE_COPY.has(code));
  return [
    ...momentAssumptions(prediction),
    FLOOD_ASSUMPTION,
    ...[...groupBy(added, ({ code }) => code).values()].map(([first]) => first),
    ...prediction.assumptions.filter(({ code }) => code !== FLOOD_ASSUMPTION.code),
  ];
}

export function whatIf(subject: Subject, settings: WhatIfSettings): WhatIf {
  const prediction = predict(subject.device, subject.traffic, subject.scenario);
  const { device, traffic, scenario, demand, capacity } = prediction;
  const base = variantOf(subject, demand);
  const sweeps = settings.sweeps.map((sweep) => sweepOf(base, sweep));
  const flood = floodSurvivedOf(subject, base);
  const memberDown = memberDownOf(base, settings);
  const ranking = rankingOf(base, capacity.bitsPerSecond);
  const parts = [...sweeps, flood, memberDown, ...ranking];
  return {
    formatVersion: FORMAT_VERSION,
    kind: 'what-if',
    device,
    traffic,
    scenario,
    demand,
    present: outlookOf(prediction),
    tableSessions: subject.device.ceilings.concurrentSessions?.value ?? null,
    sweeps: sweeps.flatMap(({ answer }) => answer ?? []),
    floodSurvived: flood.answer,
    memberDown: memberDown.answer,
    ranking: ranking.map(({ answer }) => answer),
    unavailable: unavailableOf(base),
    assumptions: assumptionsOf(prediction, parts),
    warnings: [...parts.flatMap(({ warnings = [] }) => warnings), ...prediction.warnings],
  };
}
