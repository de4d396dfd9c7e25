/** A chain as CSV rows. */
import type { CheckedPin } from '../../catalogue/versions';
import { tuningFacts } from '../../explain/conditions';
import { deviceCells, type CsvRow, type CsvTable } from '../../explain/csv';
import { growthRows, rateCells, uninspectedRows } from '../../explain/prediction-csv';
import { versionText } from '../../explain/sources';
import { boundOf } from '../../explain/summary';
import type { Chain, Stage } from './schema';

const COLUMNS = [
  'bits_per_s',
  'goodput_bits_per_s',
  'packets_per_s',
  'flows_per_s',
  'verdict',
  'utilisation_fraction',
  'share_fraction',
  'limited_by',
  'evidence',
  'date',
] as const;
type Row = CsvRow<(typeof COLUMNS)[number]>;

/** The chain's own figures belong to neither box. */
const NO_DEVICE = { vendor: null, model: null, configuration: null, firmware: null };

function estimateRows(record: string, estimate: Chain | Stage): Row[] {
  const { range, verdict, utilisation, limitedBy } = estimate;
  const ends = { 'range-low': range.lowBitsPerSecond, 'range-high': range.highBitsPerSecond };
  return [
    { record, item: 'capacity', ...rateCells(estimate.capacity), origin: 'derived', note: boundOf(estimate)?.name },
    ...Object.entries(ends).map(([item, bits]) => ({
      record,
      item,
      bits_per_s: bits,
      note: bits === null ? 'unknown' : 'offered load',
    })),
    { record, item: 'limited-by', limited_by: limitedBy },
    ...(verdict ? [{ record, item: 'verdict', utilisation_fraction: utilisation, verdict }] : []),
  ];
}

function stageRows(stage: Stage, { bottleneck }: Chain): Row[] {
  const record = stage.stage === 'device' ? 'stage-device' : 'stage-other-device';
  const rows: Row[] = [
    { record, item: 'share', share_fraction: stage.share },
    {
      record,
      item: 'fills-at',
      bits_per_s: stage.fillsAtBitsPerSecond,
      origin: 'derived',
      note: stage.stage === bottleneck ? 'bottleneck' : null,
    },
    ...estimateRows(record, stage),
    ...tuningFacts(stage.scenario).map(([item, note]) => ({ record, item, note })),
    ...uninspectedRows(stage),
    { record, item: 'evidence', evidence: stage.device.evidence },
  ];
  return rows.map((row) => ({ ...deviceCells(stage.device), ...row }));
}

export function chainCsv(chain: Chain, otherDeviceFrom: CheckedPin | null): CsvTable {
  const { demand, stages } = chain;
  const whole: Row[] = [
    ...estimateRows('chain', chain),
    ...(demand ? [{ record: 'chain', item: 'demand', bits_per_s: demand.bitsPerSecond }] : []),
    ...growthRows(chain),
  ];
  const rows: Row[] = [
    ...whole.map((row) => ({ ...NO_DEVICE, ...row })),
    ...stages.flatMap((stage) => stageRows(stage, chain)),
    ...stages
      .filter(({ stage }) => stage === 'otherDevice')
      .map(({ device }) => ({
        ...deviceCells(device),
        record: 'source',
        item: 'Sheet version',
        note: versionText(otherDeviceFrom),
      })),
  ];
  return { columns: COLUMNS, rows };
}
