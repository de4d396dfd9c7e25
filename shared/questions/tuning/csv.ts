/** A tuning result as CSV rows. */
import type { CsvRow, CsvTable } from '../../explain/csv';
import { capacityCells, uninspectedCell } from '../../explain/prediction-csv';
import { boundOf } from '../../explain/summary';
import type { TunedEstimate, Remedy, TuningResult } from './schema';

const COLUMNS = [
  'instances',
  'depth_bytes',
  'ips_rules',
  'bits_per_s',
  'low_bits_per_s',
  'high_bits_per_s',
  'utilisation_fraction',
  'verdict',
  'factor',
  'uninspected_payload_fraction',
  'uninspected_stream_fraction',
] as const;

type Row = CsvRow<(typeof COLUMNS)[number]>;
type Settings = Omit<NonNullable<Remedy['settings']>, 'bypass'>;

function cellsOf(point: TunedEstimate & Settings): Row {
  const { uninspected } = point;
  return {
    instances: point.instances,
    depth_bytes: point.depthBytes,
    ips_rules: point.ipsRules,
    ...capacityCells(point),
    utilisation_fraction: point.utilisation,
    verdict: point.verdict,
    uninspected_payload_fraction: uninspectedCell(uninspected, 'payload'),
    uninspected_stream_fraction: uninspectedCell(uninspected, 'stream'),
  };
}

export function tuningCsv({ scenario, current, remedies, byDepth, byRules, byInstances }: TuningResult): CsvTable {
  const sweeps = { depth: byDepth, rules: byRules, instances: byInstances };
  const rows: Row[] = [
    { record: 'tuning', item: 'current', ...cellsOf({ ...scenario, ...current }) },
    ...remedies.map(({ kind, action, cost, settings, outlook, gainFactor }) => ({
      record: 'remedy',
      item: kind,
      ...(settings && outlook && cellsOf({ ...settings, ...outlook })),
      factor: gainFactor,
      note: [outlook && boundOf(outlook)?.name, `${action}. Cost: ${cost}`].filter(Boolean).join('; '),
    })),
    ...Object.entries(sweeps).flatMap(([item, points]) =>
      points.map((point) => ({ record: 'tuning', item, ...cellsOf({ ...scenario, ...point }) })),
    ),
  ];
  return { columns: COLUMNS, rows };
}
