/** The columns of a cost sheet table, and the fields of a sheet that they fill. */
import type { Column, Columns } from '../tables/columns';

const rate = (...aliases: string[]): Column => ({ unit: 'perSecond', magnitude: 'large', aliases });
const megabits = (): Column => ({ unit: 'megabitsPerSecond', magnitude: 'large' });

export const SHEET_COLUMNS = {
  vendor: { aliases: ['manufacturer', 'make'] },
  model: {},
  configuration: { aliases: ['config'] },
  firmware: {},
  features: {},
  rule_set: {},
  test_method: {},
  date: {},
  price: {},
  currency: {},
  source: {},
  origin: {},
  port_mbps: megabits(),
  concurrent_sessions: { unit: 'count', magnitude: 'large' },
  single_flow_mbps: megabits(),
  timeouts: {},
  cores: { unit: 'count', magnitude: 'small' },
  tcp_sessions_per_s: rate('tcp cps', 'tcp session rate'),
  tcp_packets_per_s: rate('tcp pps', 'tcp packet rate'),
  udp_sessions_per_s: rate('udp cps', 'udp session rate'),
  udp_packets_per_s: rate('udp pps', 'udp packet rate'),
  class: { aliases: ['class name', 'traffic class'] },
  transport: {},
  control_us: { unit: 'microseconds', magnitude: 'small' },
  data_us: { unit: 'microseconds', magnitude: 'small' },
  rfac: { unit: 'fraction', magnitude: 'small', aliases: ['reassembly factor'] },
  new_sessions_per_s: rate(),
  packets_per_s: rate(),
  fw_large_packet_mbps: megabits(),
  fw_512_mbps: megabits(),
  fw_64_mbps: megabits(),
  fw_imix_mbps: megabits(),
  fw_app_mix_mbps: megabits(),
  ips_mbps: megabits(),
  ngfw_mbps: megabits(),
  threat_mbps: megabits(),
  tls_mbps: megabits(),
  ipsec_mbps: megabits(),
  conditions: {},
  transcribed_from: {},
  vendor_datasheet: {},
} satisfies Columns<string>;

export type SheetColumn = keyof typeof SHEET_COLUMNS;

/** Each field of a sheet that a table can fill, by its path. */
export const SHEET_FIELDS = {
  vendor: 'vendor',
  model: 'model',
  configuration: 'configuration',
  firmware: 'firmware',
  features: 'features',
  ruleSet: 'rule_set',
  testMethod: 'test_method',
  date: 'date',
  price: 'price',
  timeouts: 'timeouts',
  source: 'source',
  cores: 'cores',
} as const;

export const FIREWALL_FIELDS = {
  tcpFirstSeconds: 'tcp_sessions_per_s',
  tcpSubsequentSeconds: 'tcp_packets_per_s',
  udpFirstSeconds: 'udp_sessions_per_s',
  udpSubsequentSeconds: 'udp_packets_per_s',
} as const;

export const CEILING_FIELDS = {
  portBitsPerSecond: 'port_mbps',
  concurrentSessions: 'concurrent_sessions',
  singleFlowBitsPerSecond: 'single_flow_mbps',
} as const;

export const CLASS_FIELDS = {
  name: 'class',
  transport: 'transport',
  controlSeconds: 'control_us',
  dataSeconds: 'data_us',
  rFac: 'rfac',
} as const;

export const DATASHEET_FIELDS = {
  newSessionsPerSecond: 'new_sessions_per_s',
  packetsPerSecond: 'packets_per_s',
  largePacketBitsPerSecond: 'fw_large_packet_mbps',
  frame512BitsPerSecond: 'fw_512_mbps',
  frame64BitsPerSecond: 'fw_64_mbps',
  imixBitsPerSecond: 'fw_imix_mbps',
  applicationMixBitsPerSecond: 'fw_app_mix_mbps',
  ipsBitsPerSecond: 'ips_mbps',
  ngfwBitsPerSecond: 'ngfw_mbps',
  threatBitsPerSecond: 'threat_mbps',
  tlsBitsPerSecond: 'tls_mbps',
  ipsecBitsPerSecond: 'ipsec_mbps',
  conditions: 'conditions',
  transcribedFrom: 'transcribed_from',
  vendorDocument: 'vendor_datasheet',
} as const;
