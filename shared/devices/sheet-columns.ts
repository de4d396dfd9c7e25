/** The columns of a cost sheet table, and the fields of a sheet that they fill. */
import type { Column, Columns } from '../tables/columns';
import type { TableFormat } from '../tables/table';
import { isCurrency } from './price';

const PER_SECOND = { unit: 'perSecond', magnitude: 'large' } as const;
const COUNT = { unit: 'count', magnitude: 'large' } as const;

function sessionRate(...kinds: string[]): Column {
  const stems = kinds.flatMap((kind) => [`${kind} sessions`, `${kind} connections`]);
  const short = kinds.flatMap((kind) => [`${kind} cps`, `${kind} session rate`, `${kind} connection rate`]);
  return { ...PER_SECOND, stems, aliases: [...short, ...stems.map((stem) => `${stem}/s`)] };
}

function packetRate(kind: string): Column {
  return { ...PER_SECOND, stems: [`${kind} packets`], aliases: [`${kind} pps`, `${kind} packet rate`] };
}

function megabits(...names: string[]): Column {
  const stems = names.flatMap((name) => [name, `${name} throughput`]);
  return { unit: 'megabitsPerSecond', magnitude: 'large', stems };
}

function microseconds(name: string): Column {
  return { unit: 'microseconds', magnitude: 'small', stems: [name, `${name} cost`, `${name} packet`] };
}

export const SHEET_COLUMNS = {
  vendor: { aliases: ['manufacturer', 'make', 'brand', 'vendor name'] },
  model: { aliases: ['model name', 'appliance'] },
  configuration: { aliases: ['config'] },
  firmware: { aliases: ['firmware version', 'software', 'software version', 'os version'] },
  features: {},
  rule_set: { aliases: ['signature set'] },
  test_method: { aliases: ['method', 'methodology'] },
  date: { aliases: ['test date', 'date tested', 'measured on'] },
  price: { aliases: ['list price', 'msrp'], takesSuffix: isCurrency },
  currency: {},
  source: {},
  origin: {},
  port_mbps: megabits('port', 'ports', 'port capacity'),
  concurrent_sessions: {
    unit: 'count',
    magnitude: 'large',
    aliases: ['concurrent connections', 'max sessions', 'maximum sessions', 'max concurrent sessions', 'session table'],
  },
  single_flow_mbps: megabits('single flow'),
  timeouts: {},
  cores: { unit: 'count', magnitude: 'small', aliases: ['cpu cores'] },
  tcp_sessions_per_s: sessionRate('tcp', 'new tcp'),
  tcp_packets_per_s: packetRate('tcp'),
  udp_sessions_per_s: sessionRate('udp', 'new udp'),
  udp_packets_per_s: packetRate('udp'),
  class: { aliases: ['class name', 'traffic class'] },
  transport: {},
  control_us: microseconds('control'),
  data_us: microseconds('data'),
  rfac: { unit: 'fraction', magnitude: 'small', aliases: ['reassembly factor'] },
  new_sessions_per_s: sessionRate('new', ''),
  packets_per_s: packetRate(''),
  fw_large_packet_mbps: megabits('fw large packet', 'firewall large packet', 'firewall', 'fw', 'throughput'),
  fw_512_mbps: megabits('fw 512', 'firewall 512', 'firewall 512 B'),
  fw_64_mbps: megabits('fw 64', 'firewall 64', 'firewall 64 B'),
  fw_imix_mbps: megabits('fw imix', 'firewall imix', 'imix'),
  fw_app_mix_mbps: megabits('fw app mix', 'firewall app mix', 'app mix', 'application mix'),
  ips_mbps: megabits('ips'),
  ngfw_mbps: megabits('ngfw'),
  threat_mbps: megabits('threat', 'threat protection', 'threat prevention'),
  tls_mbps: megabits('tls', 'tls inspection', 'tls decryption', 'ssl inspection', 'ssl decryption'),
  ipsec_mbps: megabits('ipsec', 'ipsec vpn'),
  ipsec_imix_mbps: megabits('ipsec imix', 'ipsec vpn imix'),
  ipsec_frame_bytes: { unit: 'bytes', magnitude: 'large' },
  fw_large_basis: {},
  conditions: { aliases: ['test conditions'] },
  transcribed_from: {},
  vendor_datasheet: { aliases: ['datasheet', 'datasheet url'] },
  second_source: {},
  agreement: {},
  field_sources: {},
  not_offered: {},
  interfaces: {},
  ipsec_tunnels: { ...COUNT, aliases: ['max ipsec tunnels', 'vpn tunnels', 'site to site tunnels'] },
  vpn_users: { ...COUNT, aliases: ['max vpn users', 'remote vpn users'] },
  max_policies: { ...COUNT, aliases: ['maximum policies'] },
  rack_units: { unit: 'rackUnits', magnitude: 'small' },
  power_w: { unit: 'watts', aliases: ['power watts', 'max power w'] },
  status: {},
  end_of_sale: { aliases: ['end of sale date'] },
  end_of_support: { aliases: ['end of support date'] },
} satisfies Columns<string>;

export type SheetColumn = keyof typeof SHEET_COLUMNS;

export const SHEET_FORMAT: TableFormat<SheetColumn> = {
  description: 'a cost sheet',
  expected: 'a cost sheet in CSV, XLSX or JSON',
  columns: SHEET_COLUMNS,
  required: ['vendor', 'model'],
};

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
  ipsecImixBitsPerSecond: 'ipsec_imix_mbps',
  ipsecFrameBytes: 'ipsec_frame_bytes',
  largePacketBasis: 'fw_large_basis',
  conditions: 'conditions',
  transcribedFrom: 'transcribed_from',
  vendorDocument: 'vendor_datasheet',
  secondSource: 'second_source',
  agreement: 'agreement',
  fieldSources: 'field_sources',
  notOffered: 'not_offered',
} as const;

export const PRODUCT_FIELDS = {
  interfaces: 'interfaces',
  ipsecTunnels: 'ipsec_tunnels',
  vpnUsers: 'vpn_users',
  maxPolicies: 'max_policies',
  rackUnits: 'rack_units',
  powerWatts: 'power_w',
  status: 'status',
  endOfSale: 'end_of_sale',
  endOfSupport: 'end_of_support',
} as const;
