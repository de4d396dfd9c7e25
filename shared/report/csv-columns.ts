/** Every column of the CSV. All parts draw on this list, so that a name means one thing in one unit. */

/** `part` and `record` say what a row is, and `item` which one of those. */
export const FIRST_COLUMNS = [
  'vendor',
  'model',
  'configuration',
  'firmware',
  'traffic',
  'part',
  'record',
  'item',
] as const;
export const LAST_COLUMNS = ['origin', 'note', 'format_version'] as const;

type TextColumn = 'class' | 'verdict' | 'limited_by' | 'evidence' | 'currency' | 'sheet_id';
export const DATE_COLUMNS = ['date', 'runs_out_on'] as const;

/** Each names its unit, or what it counts. */
export const NUMBER_COLUMNS = [
  'rank',
  'bits_per_s',
  'low_bits_per_s',
  'high_bits_per_s',
  'goodput_bits_per_s',
  'packets_per_s',
  'flows_per_s',
  'utilisation_fraction',
  'share_fraction',
  'change_fraction',
  'factor',
  'packets_per_flow',
  'payload_bytes_per_flow',
  'sessions_per_flow',
  'unit_cost_us',
  'us_per_flow',
  'sessions',
  'price',
  'price_per_gbit_per_s',
  'sheet_version',
  'syns_per_s',
  'firewall_rules',
  'size_bytes',
  'timeout_s',
  'active_members',
  'instances',
  'depth_bytes',
  'ips_rules',
  'uninspected_payload_fraction',
  'uninspected_stream_fraction',
  'sensors',
  'memory_bytes',
  'delay_s',
  'header_rules',
  'payload_rules',
  'payload_bytes_per_packet',
  'header_rule_packets_per_s',
  'payload_rule_bytes_per_s',
] as const;

export type NumberColumn = (typeof NUMBER_COLUMNS)[number];
export type Column = TextColumn | (typeof DATE_COLUMNS)[number] | NumberColumn;
export type CommonColumn = (typeof FIRST_COLUMNS | typeof LAST_COLUMNS)[number];
