/** A chain in words, charts and tables. */
import { compact } from '../../base/collections';
import { formatBitRate, formatList, formatNumber, formatPercent, formatShare } from '../../base/format';
import { deviceName, EVIDENCE_LABELS } from '../../devices/sheet';
import { warningsBlock, type Answer, type Subject } from '../../explain/answer';
import { knownFacts, table, type Block, type ReportTable } from '../../explain/blocks';
import { barChart, COLOURS, type BarChart } from '../../explain/charts';
import { CONDITIONS_LABEL, conditionsText } from '../../explain/conditions';
import { growthText } from '../../explain/growth-wording';
import { sourceBlocks } from '../../explain/sources';
import { boundedRate, LIMIT_LABELS, SIZE_FOR_LABELS, uninspectedText, VERDICT_LABELS } from '../../explain/summary';
import type { Verdict } from '../../model/prediction';
import { isTuned } from '../../model/scenario';
import { chainOf } from './chain';
import { chainCsv } from './csv';
import { stageLabel } from './notices';
import type { Chain, ChainSettings, Stage } from './schema';

function rangeText({ range: { lowBitsPerSecond: low, highBitsPerSecond: high } }: Chain | Stage): string {
  if (low === null) return high === null ? 'unknown' : `up to ${formatBitRate(high)}, and the low end is unknown`;
  if (high === null) return `from ${formatBitRate(low)}, and the high end is unknown`;
  return low === high ? 'a fixed limit' : `${formatBitRate(low)} to ${formatBitRate(high)}`;
}

function boundSuffix({ isLowerBound, isUpperBound }: Stage): string {
  if (isLowerBound) return ' or more';
  return isUpperBound ? ' or less' : '';
}

function bottleneckText({ stages, bottleneck, limitedBy, isBottleneckCertain }: Chain): string {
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

function verdictBlock(chain: Chain): Block {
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

/** What a box does beside carrying the traffic. */
function extraWorkOf({ scenario }: Stage): string[] {
  const { firewallRules, synFloodPerSecond, tlsShare, ipsecShare } = scenario;
  return compact<string>([
    firewallRules ? `${formatNumber(firewallRules)} firewall rules` : null,
    synFloodPerSecond ? `a flood of ${formatNumber(synFloodPerSecond)} SYNs a second` : null,
    tlsShare ? `decrypting ${formatPercent(tlsShare)}` : null,
    ipsecShare ? `IPsec on ${formatPercent(ipsecShare)}` : null,
    isTuned(scenario) && 'the IPS tuning',
  ]);
}

const FILL_TITLE = 'The offered load at which each box fills';

/** A line that is empty for both boxes is left out. */
const STAGE_LINES: [label: string, cell: (stage: Stage) => string | null][] = [
  ['Device figures', ({ device }) => EVIDENCE_LABELS[device.evidence]],
  ['Traffic that reaches it', ({ share }) => formatPercent(share)],
  ['It also bears', (stage) => formatList(extraWorkOf(stage)) || null],
  ['Its own capacity', (stage) => boundedRate(stage.capacity.bitsPerSecond, stage)],
  ['Payload that its tuning leaves uninspected', ({ uninspected }) => uninspected && uninspectedText(uninspected)],
  ['Limited by', ({ limitedBy }) => LIMIT_LABELS[limitedBy]],
  ['Offered load that fills it', (stage) => boundedRate(stage.fillsAtBitsPerSecond, stage)],
  ['Range of that load', rangeText],
  [
    'Utilisation',
    ({ utilisation, verdict }) => verdict && (utilisation === null ? 'No capacity left' : formatShare(utilisation)),
  ],
  ['Verdict', ({ verdict }) => verdict && VERDICT_LABELS[verdict]],
];

function stageTable({ stages }: Chain): ReportTable {
  const rows = STAGE_LINES.flatMap(([label, cellOf]) => {
    const cells = stages.map(cellOf);
    return cells.some(Boolean) ? [[label, ...cells.map((cell) => cell ?? 'Nothing')]] : [];
  });
  return table('Each box', ['Box', ...stages.map((stage) => stageLabel(stage, stages))], rows);
}

function fillChart({ stages, bottleneck, demand }: Chain): BarChart {
  const bars = [
    ...stages.map((stage) => ({
      name: stageLabel(stage, stages),
      value: `${boundedRate(stage.fillsAtBitsPerSecond, stage)}${stage.stage === bottleneck ? ', the bottleneck' : ''}`,
      bits: stage.fillsAtBitsPerSecond,
      colour: stage.stage === bottleneck ? COLOURS.strong : COLOURS.soft,
    })),
    ...(demand
      ? [
          {
            name: 'Demand',
            value: formatBitRate(demand.bitsPerSecond),
            bits: demand.bitsPerSecond,
            colour: COLOURS.demand,
          },
        ]
      : []),
  ];
  return barChart(
    FILL_TITLE,
    bars.map(({ bits, ...bar }) => ({ ...bar, extent: [0, bits] })),
    formatBitRate,
  );
}

export function chainAnswer(subject: Subject, settings: ChainSettings): Answer<Chain> {
  const chain = chainOf(subject, settings);
  const figure = boundedRate(chain.capacity.bitsPerSecond, chain);
  // Here a date may be both too early and too late, where the figure counts as neither bound.
  const isLowerBound = chain.stages.some((stage) => stage.stage === chain.bottleneck && stage.isLowerBound);
  const growth = growthText({ ...chain, isLowerBound, isUpperBound: chain.range.lowBitsPerSecond === null }, 'chain');
  const blocks: Block[] = [
    {
      type: 'headlines',
      headlines: [
        {
          label: 'Capacity of the chain',
          figure,
          remark: `${chain.isLowerBound ? 'A cautious lower bound, itself uncertain. ' : ''}Range: ${rangeText(chain)}.`,
        },
      ],
    },
    verdictBlock(chain),
    {
      type: 'facts',
      facts: knownFacts([
        [CONDITIONS_LABEL, conditionsText(chain.scenario)],
        ['Bottleneck', bottleneckText(chain)],
        ['With growth', growth],
      ]),
    },
    warningsBlock(chain.warnings),
    { type: 'bars', title: FILL_TITLE, chart: fillChart(chain) },
    { type: 'table', table: stageTable(chain) },
    ...chain.stages.map(({ device }): Block => ({
      type: 'text',
      isAside: true,
      text: `${deviceName(device)}: ${device.source ?? 'No source is stated.'}`,
    })),
  ];
  const title = `Chain of ${chain.stages.map(({ device }) => deviceName(device)).join(' and ')}`;
  const { otherDevice, otherDeviceFrom } = settings;
  const sources = otherDevice ? sourceBlocks(otherDevice, otherDeviceFrom, 'The other device of the chain') : [];
  return { title, device: subject.device, result: chain, blocks, sources, csv: chainCsv(chain, otherDeviceFrom) };
}
