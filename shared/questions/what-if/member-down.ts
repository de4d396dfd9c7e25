/** What a high-availability pair or cluster carries once one member has failed. All of it is ours. */
import { formatPercent } from '../../base/format';
import { when } from '../../base/notice';
import type { MemberDown, VariantEstimate, WhatIfSettings } from './schema';
import { assessVariant, variantEstimateOf, withScenario, type WhatIfFigure, type Variant } from './variant';

/** Charitakis et al. 2003: behind a flow hash, the busiest of four took up to this many times the mean. */
export const IMBALANCE = 1.15;

/** A member gets its part of the demand and of the flood, but holds a copy of every member's sessions. */
function memberEstimate(base: Variant, part: number): VariantEstimate {
  const { demandBitsPerSecond: demand, synFloodPerSecond: flood } = base.scenario;
  const member = withScenario(base, {
    demandBitsPerSecond: demand && Math.max(1, demand * part),
    synFloodPerSecond: flood && flood * part,
  });
  return variantEstimateOf(assessVariant(member, 1 / part));
}

export function memberDownOf(
  base: Variant,
  { haMembers: members, haMode: mode }: WhatIfSettings,
): WhatIfFigure<MemberDown> {
  const activeMembers = mode === 'active-active' ? members - 1 : 1;
  const isShared = activeMembers > 1;
  const { capacity, range, verdict, ...member } = memberEstimate(base, 1 / activeMembers);
  const needsBalance =
    isShared && verdict === 'fits' && memberEstimate(base, IMBALANCE / activeMembers).verdict !== 'fits';
  return {
    result: {
      members,
      mode,
      activeMembers,
      needsBalance,
      ...member,
      capacity: { bitsPerSecond: activeMembers * capacity.bitsPerSecond },
      range: {
        ...range,
        lowBitsPerSecond: activeMembers * range.lowBitsPerSecond,
        highBitsPerSecond: activeMembers * range.highBitsPerSecond,
      },
      verdict: needsBalance ? 'marginal' : verdict,
    },
    warnings: when(
      isShared,
      'perfect-balance',
      `The ${activeMembers} remaining members are taken to share the load evenly, which is an upper limit. The ` +
        `verdict is "fits" only if the busiest could take ${formatPercent(IMBALANCE - 1)} more than its part.`,
    ),
  };
}
