/** The what-if answers in words. */
import { formatBitRate, formatNumber, formatPercent } from '../../format';
import type { Block, Headline } from '../../report/blocks';
import { boundedRate, boundOf, LIMIT_LABELS, VERDICT_LABELS } from '../../report/summary';
import type { Effect, MemberDown, Outlook, Sweep, WhatIf } from './result';
import { VALUE_FORMATS } from './values';

export function capacityText(outlook: Outlook): string {
  return boundedRate(outlook.capacity.bitsPerSecond, outlook);
}

export function rangeText({ range, isLowerBound, isUpperBound }: Outlook): string {
  const [low, high] = [range.lowBitsPerSecond, range.highBitsPerSecond].map((bits) => formatBitRate(bits));
  if (isUpperBound) return 'The low end is unknown.';
  if (isLowerBound) return `Uncertain down to ${low}. The high end is unknown.`;
  return low === high ? 'A fixed limit sets it.' : `Its range is ${low} to ${high}.`;
}

export function floodHeadline({ floodSurvived: flood, demand, tableSessions }: WhatIf): Headline {
  const label = 'SYN flood that it survives';
  if (!flood || !demand) return { label, figure: 'Needs a demand', remark: 'State the peak rate.', isMuted: true };
  const carried = formatBitRate(demand.bitsPerSecond);
  if (flood.synsPerSecond === 0) {
    return flood.isLowerBound
      ? { label, figure: 'Unknown', remark: `Only a lower bound on capacity is known, and ${carried} is above it.` }
      : { label, figure: 'None', remark: `Even without a flood, ${carried} leaves no capacity to spare.` };
  }
  if (tableSessions === null && !boundOf(flood)) {
    const remark = `While carrying ${carried}, processing allows at least ${formatNumber(flood.synsPerSecond)} SYNs/s. The session table may allow fewer.`;
    return { label, figure: 'Unknown', remark };
  }
  const { lowSynsPerSecond: low } = flood;
  const prefix = boundOf(flood)?.prefix ?? '';
  const lowEnd =
    low === null
      ? 'The low end is unknown.'
      : `At the low end of the range: ${low > 0 ? prefix.toLowerCase() + VALUE_FORMATS.perSecond(low) : 'none'}.`;
  return {
    label,
    figure: `${prefix}${formatNumber(flood.synsPerSecond)} SYNs/s`,
    remark: `While carrying ${carried}. ${lowEnd} Of the known limits, the first: ${LIMIT_LABELS[flood.limitedBy]}.`,
  };
}

export function memberDownHeadline(down: MemberDown): Headline {
  const { members, mode, activeMembers } = down;
  const carriers =
    activeMembers === 1 ? 'One device carries it all.' : `If ${activeMembers} devices share it perfectly.`;
  return {
    label: `With one of ${members} down (${mode})`,
    figure: activeMembers > 1 && !boundOf(down) ? `Up to ${capacityText(down)}` : capacityText(down),
    remark: `${carriers} ${rangeText(down)}`,
  };
}

export function memberDownVerdict({ memberDown: { verdict, utilisation }, demand, scenario }: WhatIf): Block[] {
  if (!verdict || !demand) return [];
  const load = utilisation === null ? 'finds no capacity left' : `takes ${formatPercent(utilisation)} of what is left`;
  const reason = `The demand of ${formatBitRate(demand.bitsPerSecond)} ${load}. To fit, it must be within ${formatPercent(scenario.targetUtilisation)}, and below the low end of the range.`;
  return [{ type: 'verdict', code: verdict, label: `With one member down: ${VERDICT_LABELS[verdict]}`, reason }];
}

/** "Limited by: Ports from 0 to 200; Session table from 300 to 1,000." */
export function limitsText({ points, unit }: Sweep): string {
  const format = VALUE_FORMATS[unit];
  const starts = points.filter(({ limitedBy }, at) => limitedBy !== points[at - 1]?.limitedBy);
  const ends = points.filter(({ limitedBy }, at) => limitedBy !== points[at + 1]?.limitedBy);
  const stretches = starts.map(({ limitedBy, value }, at) => {
    const last = ends[at]?.value ?? value;
    const where = last === value ? `at ${format(value)}` : `from ${format(value)} to ${format(last)}`;
    return `${LIMIT_LABELS[limitedBy]} ${starts.length === 1 ? 'throughout' : where}`;
  });
  return `Limited by: ${stretches.join('; ')}.`;
}

export function changeText({ unit, presentValue, changedValue }: Effect): string {
  return [presentValue, changedValue].map(VALUE_FORMATS[unit]).join(' to ');
}

export function effectText({ capacityChange }: Effect): string {
  if (Math.abs(capacityChange) < 0.0005) return capacityChange === 0 ? 'no change' : 'under 0.1%';
  return `${formatNumber(Math.round(1000 * Math.abs(capacityChange)) / 10)}% ${capacityChange < 0 ? 'less' : 'more'}`;
}
