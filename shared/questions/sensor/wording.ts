/** The answer on a sensor's rules, in words. */
import { exceeds, formatBitRate, formatCount, formatNumber, formatPercent } from '../../base/format';
import { featureList } from '../../devices/configurations';
import type { Block, Headline } from '../../explain/blocks';
import { VERDICT_LABELS } from '../../explain/summary';
import { percentFormat } from '../../explain/verdict-wording';
import type { Verdict } from '../../model/prediction';
import type { RuleCounts, SensorCapacity } from './schema';

export function headlineOf(result: SensorCapacity, kind: keyof RuleCounts, label: string): Headline {
  const [cautious, hopeful] = [result.capacity[kind], result.hopefulCapacity[kind]];
  if (cautious === null && hopeful === 0) {
    return { label, figure: 'None', remark: 'Even at the hopeful end, this packet rate leaves no time for rules.' };
  }
  if (cautious === null) {
    const atBest = hopeful === null ? '' : ` At best ${formatNumber(hopeful)}.`;
    return { label, figure: 'Unknown', remark: `This lies outside what was measured.${atBest}` };
  }
  const withinTarget = result.capacityWithinTarget[kind];
  const remarks = [
    cautious === 0
      ? `It ${hopeful === 0 ? 'loses' : 'may lose'} packets before the first rule.`
      : 'The most, with none of the other kind.',
    hopeful !== null && hopeful > cautious && `Up to ${formatNumber(hopeful)} at the hopeful end.`,
    withinTarget && withinTarget < cautious && `${formatNumber(withinTarget)} within the target.`,
  ];
  return { label, figure: formatNumber(cautious), remark: remarks.filter(Boolean).join(' ') };
}

function reasonFor(verdict: Verdict, { utilisation, linkLoad, targetUtilisation, lacks }: SensorCapacity): string {
  const target = `the target of ${percentFormat(utilisation ?? 0, targetUtilisation)(targetUtilisation)}`;
  if (verdict === 'fits') return `Even the cautious end is within ${target}.`;
  if (verdict === 'unknown' && lacks.length > 0)
    return `That is without ${featureList(lacks)}, which was not measured.`;
  if (verdict === 'unknown') return 'The measurements do not reach this traffic, so they cannot settle it.';
  if (utilisation === null) return 'In the test it lost packets on such traffic with no more rules than these.';
  if (verdict === 'no') return 'Even the hopeful end is more than it has.';
  if (exceeds(utilisation, 1)) return 'It keeps up only if it does better than the cautious end.';
  return exceeds(linkLoad, targetUtilisation)
    ? `It should keep up, but on a link this full the measurements cannot show that it stays within ${target}.`
    : `It should keep up, but the cautious end is above ${target}.`;
}

function loadOf({ rules, utilisation, hopefulUtilisation, targetUtilisation }: SensorCapacity): string {
  if (utilisation === null) return '';
  const counts = `${formatNumber(rules.headerRules ?? 0)} header and ${formatCount(rules.payloadRules ?? 0, 'payload rule')}`;
  const percent = (share: number): string => percentFormat(share, targetUtilisation)(share);
  const [low, high] = [hopefulUtilisation === null ? null : percent(hopefulUtilisation), percent(utilisation)];
  const range = low === null ? `up to ${high}` : [...new Set([low, high])].join(' to ');
  return `With ${counts}, the traffic takes ${range} of the sensor's time. `;
}

export function verdictBlock(result: SensorCapacity): Block {
  const { verdict: code } = result;
  if (code === null) return { type: 'text', text: 'Give your rule counts for a verdict.', isAside: true };
  return { type: 'verdict', code, label: VERDICT_LABELS[code], reason: loadOf(result) + reasonFor(code, result) };
}

export function demandOf({ demand, linkLoad }: SensorCapacity): string {
  const rates = `${formatBitRate(demand.bitsPerSecond)}, or ${formatNumber(demand.packetsPerSecond)} packets/s`;
  return demand.from === 'tested-link'
    ? `A full link, as no demand is given: ${rates}.`
    : `${rates}: ${formatPercent(linkLoad)} of the tested packet rate.`;
}

export function smallPacketsOf({ smallPackets, sensor, verdict, utilisation, linkLoad }: SensorCapacity): string {
  const { outcome, payloadBytes, maxHeaderRules, maxPayloadRules } = smallPackets;
  const test = `With the ${formatBitRate(sensor.linkBitsPerSecond)} link full of ${formatNumber(payloadBytes)}-byte payloads`;
  const limits = `${test}, it sustained ${formatNumber(maxHeaderRules)} header or ${formatCount(maxPayloadRules, 'payload rule')}.`;
  const risk = 'An attack could hide in such a burst.';
  if (outcome === 'swamped-without-rules')
    return `They would swamp it. ${test}, it lost packets with no rules at all. ${risk}`;
  if (outcome === 'swamped') return `They would swamp it with your rules. ${limits} ${risk}`;
  if (outcome === 'holds') {
    const within = 'Your rules are within what it sustained on them';
    if (linkLoad > 1) return `${within}, but only at the tested rate, and your traffic is above that. ${limits}`;
    const keepsUp = verdict !== 'unknown' && utilisation !== null && !exceeds(utilisation, 1);
    return `${keepsUp ? 'It would keep up with your rules' : `${within}, which says nothing for your own traffic`}. ${limits}`;
  }
  return `${verdict === null ? 'That depends on your rule counts.' : 'Unknown, as none were measured.'} ${limits}`;
}
