/** A chain in words, charts and tables. */
import { compact, maxBy } from '../../base/collections';
import { formatBitRate, formatList, formatNumber, formatPercent } from '../../base/format';
import { deviceName, EVIDENCE_LABELS } from '../../devices/sheet';
import { warningsBlock, type Answer, type Subject } from '../../explain/answer';
import { knownFacts, table, type Block, type ReportTable } from '../../explain/blocks';
import { barChart, COLOURS, type BarChart } from '../../explain/charts';
import { CONDITIONS_LABEL, conditionsText, tuningFacts } from '../../explain/conditions';
import { growthText } from '../../explain/growth-wording';
import { sourceBlocks } from '../../explain/sources';
import { inProportion, spanned, type Ranged } from '../../explain/spans';
import {
  boundedRate,
  capacityFigure,
  capacityName,
  demandText,
  hopefulRemark,
  LIMIT_LABELS,
  uninspectedText,
  VERDICT_LABELS,
} from '../../explain/summary';
import { loadText, percentFormat, rateFormat, reasonText, unheededPeak } from '../../explain/verdict-wording';
import { chainOf } from './chain';
import { chainCsv } from './csv';
import { stageLabel } from './notices';
import type { Chain, ChainSettings, Stage } from './schema';

function rangeText(estimate: Chain | Stage, { demand }: Chain): string {
  const { lowBitsPerSecond: low, highBitsPerSecond: high } = estimate.range;
  const rate = rateFormat(demand, estimate);
  if (low === null) return high === null ? 'unknown' : `up to ${rate(high)}, and the low end is unknown`;
  if (high === null) return `from ${rate(low)}, and the high end is unknown`;
  return low === high ? 'a fixed limit' : `${rate(low)} to ${rate(high)}`;
}

/** A box's estimate in the load that is offered to the chain, which its range is in. */
function offered(stage: Stage): Ranged {
  return { ...stage, capacity: { bitsPerSecond: stage.fillsAtBitsPerSecond } };
}

function ownCapacityText(stage: Stage): string {
  return capacityFigure(offered(stage), inProportion(offered(stage), stage.capacity.bitsPerSecond, formatBitRate));
}

function boundSuffix({ isLowerBound, isUpperBound }: Stage): string {
  if (isLowerBound) return ' or more';
  return isUpperBound ? ' or less' : '';
}

function bottleneckText({ stages, bottleneck, limitedBy, isBottleneckCertain }: Chain): string {
  const [first, next] = stages.toSorted((a, b) => Number(b.stage === bottleneck) - Number(a.stage === bottleneck));
  if (!first || !next) throw new TypeError('A chain has two stages.');
  const doubt = isBottleneckCertain ? '' : ' Their ranges overlap, so that one may fill first.';
  const after = `The other box fills at an offered ${spanned(offered(next), formatBitRate)}${boundSuffix(next)}.`;
  return `${stageLabel(first, stages)}. What binds there: ${LIMIT_LABELS[limitedBy]}. ${after}${doubt}`;
}

/** The fullest box is not always the one whose verdict is the chain's, so each load is given with its own box's name. */
function verdictBlock(chain: Chain): Block {
  const { demand, verdict: code, stages, bottleneck } = chain;
  if (!demand || !code) return { type: 'text', text: 'Give a demand for a verdict.', isAside: true };
  const { targetUtilisation } = chain.scenario;
  const deciding = maxBy(
    stages.filter(({ verdict }) => verdict === code),
    ({ stage }) => Number(stage === bottleneck),
  );
  const loadOn = (stage: Stage): string =>
    loadText(
      stage.utilisation,
      targetUtilisation,
      `the ${capacityName(offered(stage))} of ${stageLabel(stage, stages)}`,
    );
  const subject = demandText(demand, chain.scenario, rateFormat(demand, chain));
  const sentences = [
    `${subject} ${loadOn(deciding)}.`,
    reasonText({ ...deciding, verdict: code, targetUtilisation, demandBitsPerSecond: demand.bitsPerSecond }),
    ...stages.filter((stage) => stage !== deciding).map((stage) => `The same demand ${loadOn(stage)}.`),
  ];
  return {
    type: 'verdict',
    code,
    label: VERDICT_LABELS[code],
    reason: sentences.join(' ') + unheededPeak(code, chain.warnings),
  };
}

function utilisationText({ utilisation, scenario }: Stage): string {
  return utilisation === null
    ? 'No capacity left'
    : percentFormat(utilisation, scenario.targetUtilisation)(utilisation);
}

function tuningText({ scenario }: Stage): string {
  return tuningFacts(scenario)
    .map(([label, value]) => `${label}: ${value}.`)
    .join(' ');
}

/** What a box does beside carrying the traffic. */
function extraWorkOf({ scenario }: Stage): string[] {
  const { firewallRules, synFloodPerSecond, tlsShare, ipsecShare } = scenario;
  return compact<string>([
    firewallRules ? `${formatNumber(firewallRules)} firewall rules` : null,
    synFloodPerSecond ? `a flood of ${formatNumber(synFloodPerSecond)} SYNs a second` : null,
    tlsShare ? `decrypting ${formatPercent(tlsShare)}` : null,
    ipsecShare ? `IPsec on ${formatPercent(ipsecShare)}` : null,
  ]);
}

const FILL_TITLE = 'The offered load at which each box fills';

/** A line that is empty for both boxes is left out. */
const STAGE_LINES: [label: string, cell: (stage: Stage, chain: Chain) => string | null][] = [
  ['Device figures', ({ device }) => EVIDENCE_LABELS[device.evidence]],
  ['Traffic that reaches it', ({ share }) => formatPercent(share)],
  ['It also bears', (stage) => formatList(extraWorkOf(stage)) || null],
  ['Its IPS settings', (stage) => tuningText(stage) || null],
  ['Its own capacity', ownCapacityText],
  ['Payload that its tuning leaves uninspected', ({ uninspected }) => uninspected && uninspectedText(uninspected)],
  ['Limited by', ({ limitedBy }) => LIMIT_LABELS[limitedBy]],
  ['Offered load that fills it', (stage) => boundedRate(stage.fillsAtBitsPerSecond, stage)],
  ['Range of that load', rangeText],
  ['Utilisation', (stage) => stage.verdict && utilisationText(stage)],
  ['Verdict', ({ verdict }) => verdict && VERDICT_LABELS[verdict]],
];

function stageTable(chain: Chain): ReportTable {
  const { stages } = chain;
  const rows = STAGE_LINES.flatMap(([label, cellOf]) => {
    const cells = stages.map((stage) => cellOf(stage, chain));
    return cells.some(Boolean) ? [[label, ...cells.map((cell) => cell ?? 'Nothing')]] : [];
  });
  return table('Each box', ['Box', ...stages.map((stage) => stageLabel(stage, stages))], rows);
}

function fillChart({ stages, bottleneck, demand }: Chain): BarChart {
  const bars = [
    ...stages.map((stage) => ({
      name: stageLabel(stage, stages),
      value: `${capacityFigure(offered(stage))}${stage.stage === bottleneck ? ', the bottleneck' : ''}`,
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
  const rate = rateFormat(chain.demand, chain);
  // Here a date may be both too early and too late, where the figure counts as neither bound.
  const isLowerBound = chain.stages.some((stage) => stage.stage === chain.bottleneck && stage.isLowerBound);
  const growth = growthText({ ...chain, isLowerBound, isUpperBound: chain.range.lowBitsPerSecond === null }, 'chain');
  const blocks: Block[] = [
    {
      type: 'headlines',
      headlines: [
        {
          label: 'Capacity of the chain',
          figure: capacityFigure(chain, rate),
          remark:
            hopefulRemark(chain, rate) ??
            `${chain.isLowerBound ? 'A cautious lower bound, itself uncertain. ' : ''}Range: ${rangeText(chain, chain)}.`,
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
