/** What a high-availability pair or cluster carries once one member has failed. All of it is ours. */
import { formatPercent } from '../../base/format';
import { when } from '../../base/notice';
import type { Prediction } from '../../model/prediction';
import { outlookOf, type MemberDown, type Noted, type WhatIfSettings } from './schema';
import { predictVariant, withScenario, withTableSize, type Variant } from './variant';

/** Charitakis et al. 2003: behind a flow hash, the busiest of four took up to this many times the mean. */
const IMBALANCE = 1.15;

/** A member gets its part of the demand and of the flood, but holds a copy of every member's sessions. */
function memberPrediction(base: Variant, part: number): Prediction {
  const { demandBitsPerSecond: demand, synFloodPerSecond: flood } = base.scenario;
  const member = { ...base, device: withTableSize(base.device, (sessions) => sessions * part) };
  return predictVariant(
    withScenario(member, {
      demandBitsPerSecond: demand && Math.max(1, demand * part),
      synFloodPerSecond: flood && flood * part,
    }),
  );
}

export function memberDownOf(base: Variant, { haMembers: members, haMode: mode }: WhatIfSettings): Noted<MemberDown> {
  const activeMembers = mode === 'active-active' ? members - 1 : 1;
  const isShared = activeMembers > 1;
  const { capacity, range, verdict, ...member } = outlookOf(memberPrediction(base, 1 / activeMembers));
  const needsBalance =
    isShared && verdict === 'fits' && memberPrediction(base, IMBALANCE / activeMembers).verdict !== 'fits';
  return {
    answer: {
      members,
      mode,
      activeMembers,
      ...member,
      capacity: { bitsPerSecond: activeMembers * capacity.bitsPerSecond },
      range: {
        ...range,
        lowBitsPerSecond: activeMembers * range.lowBitsPerSecond,
        highBitsPerSecond: activeMembers * range.highBitsPerSecond,
      },
      verdict: needsBalance ? 'marginal' : verdict,
    },
    assumptions: [
      {
        code: 'session-copies',
        message:
          "Each member of a pair or cluster holds a copy of every session, so the session table is one member's. " +
          'The work of copying is unknown and left out.',
      },
    ],
    warnings: when(
      isShared,
      'perfect-balance',
      `The ${activeMembers} remaining members are taken to share the load evenly, which is an upper limit. The ` +
        `verdict is "fits" only if the busiest could take ${formatPercent(IMBALANCE - 1)} more than its part.`,
    ),
  };
}
