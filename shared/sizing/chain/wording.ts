/** The answer on a chain, in words. */
import { formatBitRate, formatList, formatPercent, formatShare } from '../../format';
import type { Verdict } from '../../model/prediction';
import type { Block } from '../../report/blocks';
import { LIMIT_LABELS, SIZE_FOR_LABELS, VERDICT_LABELS } from '../../report/summary';
import { stageLabel } from './notices';
import type { Chain, Stage } from './result';

export function rangeText({ range: { lowBitsPerSecond: low, highBitsPerSecond: high } }: Chain | Stage): string {
  if (low === null) return high === null ? 'unknown' : `up to ${formatBitRate(high)}, and the low end is unknown`;
  if (high === null) return `from ${formatBitRate(low)}, and the high end is unknown`;
  return low === high ? 'a fixed limit' : `${formatBitRate(low)} to ${formatBitRate(high)}`;
}

function boundSuffix({ isLowerBound, isUpperBound }: Stage): string {
  if (isLowerBound) return ' or more';
  return isUpperBound ? ' or less' : '';
}

export function bottleneckText({ stages, bottleneck, limitedBy, isBottleneckCertain }: Chain): string {
  const [first, next] = stages.toSorted((a, b) => Number(b.stage === bottleneck) - Number(a.stage === bottleneck));
  if (!first || !next) throw new TypeError('A chain has two stages.');
  const doubt = isBottleneckCertain ? '' : ' Their ranges overlap, so that one may fill first.';
  const after = `The other box fills at an offered ${formatBitRate(next.fillsAtBitsPerSecond)}${boundSuffix(next)}.`;
  return `${stageLabel(first, stages)}. What binds there: ${LIMIT_LABELS[limitedBy]}. ${after}${doubt}`;
}

function reasonFor(verdict: Verdict, { stages, scenario, utilisation }: Chain): string {
  const target = `the target of ${formatPercent(scenario.targetUtilisation)}`;
  const names = formatList(
    stages.filter((stage) => stage.verdict === verdict).map((stage) => stageLabel(stage, stages)),
  );
  if (verdict === 'fits') return `Both boxes are within ${target}, and below the low ends of their ranges.`;
  if (verdict === 'no') return `That is more than even the most hopeful estimate for ${names}.`;
  if (verdict === 'unknown') return `The figures for ${names} cannot settle it.`;
  if (utilisation === null || utilisation > 1) return 'It fits only if the bottleneck does better than predicted.';
  return utilisation > scenario.targetUtilisation
    ? `That is above ${target}.`
    : `That is within ${target}, but the real capacity of ${names} may be below the demand.`;
}

export function verdictBlock(chain: Chain): Block {
  const { demand, verdict: code, utilisation } = chain;
  if (!demand || !code) return { type: 'text', text: 'Give a demand for a verdict.', isAside: true };
  const load = utilisation === null ? 'finds no capacity left' : `takes ${formatShare(utilisation)} of this figure`;
  const rate = formatBitRate(demand.bitsPerSecond);
  const { sizeFor } = chain.scenario;
  const subject =
    sizeFor === null || sizeFor === 'mean'
      ? `The demand of ${rate}`
      : `${SIZE_FOR_LABELS[sizeFor]} for the bottleneck, at ${rate},`;
  const reason = `${subject} ${load}. ${reasonFor(code, chain)}`;
  return { type: 'verdict', code, label: VERDICT_LABELS[code], reason };
}
