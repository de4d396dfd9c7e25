/** A sensor's rule capacity as CSV rows. */
import type { CsvRow, CsvTable } from '../../explain/csv';
import type { RuleCounts, SensorCapacity } from './schema';

const COLUMNS = [
  'header_rules',
  'payload_rules',
  'payload_bytes_per_packet',
  'bits_per_s',
  'packets_per_s',
  'verdict',
  'evidence',
  'utilisation_fraction',
  'share_fraction',
  'change_fraction',
  'header_rule_packets_per_s',
  'payload_rule_bytes_per_s',
] as const;
type Row = CsvRow<(typeof COLUMNS)[number]>;

function countRow(item: string, { headerRules, payloadRules }: RuleCounts): Row {
  const note = headerRules === null || payloadRules === null ? 'unknown' : null;
  return { record: 'capacity', item, header_rules: headerRules, payload_rules: payloadRules, origin: 'derived', note };
}

function utilisationRows({ rules, verdict, utilisation, hopefulUtilisation }: SensorCapacity): Row[] {
  if (verdict === null) return [];
  return [
    { record: 'verdict', verdict, header_rules: rules.headerRules, payload_rules: rules.payloadRules },
    ...Object.entries({ cautious: utilisation, hopeful: hopefulUtilisation }).map(([item, fraction]) => ({
      record: 'utilisation',
      item,
      ...(fraction === null ? { note: 'unknown' } : { utilisation_fraction: fraction, origin: 'derived' }),
    })),
  ];
}

export function sensorCsv(result: SensorCapacity): CsvTable {
  const { sensor, demand, smallPackets } = result;
  const rows: Row[] = [
    countRow('cautious', result.capacity),
    countRow('hopeful', result.hopefulCapacity),
    countRow('within-target', result.capacityWithinTarget),
    ...utilisationRows(result),
    {
      record: 'demand',
      item: demand.from,
      payload_bytes_per_packet: demand.meanPayloadBytes,
      bits_per_s: demand.bitsPerSecond,
      packets_per_s: demand.packetsPerSecond,
      share_fraction: result.linkLoad,
      origin: demand.from === 'tested-link' ? 'assumed' : 'derived',
    },
    { record: 'small-packets', item: smallPackets.outcome, payload_bytes_per_packet: smallPackets.payloadBytes },
    ...result.points.map((point) => ({
      record: 'envelope',
      header_rules: point.maxHeaderRules,
      payload_rules: point.maxPayloadRules,
      payload_bytes_per_packet: point.payloadBytes,
      packets_per_s: point.packetsPerSecond,
      header_rule_packets_per_s: point.headerRulePacketsPerSecond,
      payload_rule_bytes_per_s: point.payloadRuleBytesPerSecond,
      origin: 'measured',
      note: `packet rate ${point.packetRateOrigin}`,
    })),
    ...result.platformEffects.flatMap(({ change, headerRules, payloadRules }) =>
      Object.entries({ header: headerRules, payload: payloadRules }).flatMap(([kind, gain]) => [
        { record: 'platform-effect', item: `${change}, ${kind} rules, low`, change_fraction: gain.lowFraction },
        { record: 'platform-effect', item: `${change}, ${kind} rules, high`, change_fraction: gain.highFraction },
      ]),
    ),
    { record: 'source', evidence: sensor.evidence, bits_per_s: sensor.linkBitsPerSecond, note: sensor.source },
  ];
  return { columns: COLUMNS, rows: rows.map((row) => ({ model: sensor.model, ...row })) };
}
