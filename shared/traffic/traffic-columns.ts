import type { Columns } from '../tables/columns';
import type { TableFormat } from '../tables/table';

const COLUMNS = {
  class: { aliases: ['class name', 'traffic class'] },
  transport: { aliases: ['protocol', 'proto'] },
  flow_share: { unit: 'fraction', aliases: ['share of flows'] },
  byte_share: { unit: 'fraction', aliases: ['share of bytes'] },
  packet_share: { unit: 'fraction', aliases: ['share of packets'] },
  flows_per_s: { unit: 'perSecond', aliases: ['flow rate', 'new flows/s', 'sessions/s', 'connections/s'] },
  packets_per_flow: { unit: 'count', magnitude: 'large', aliases: ['pkts/flow', 'packets/session'] },
  packet_bytes: {
    unit: 'bytes',
    magnitude: 'large',
    aliases: ['packet size', 'mean packet size', 'average packet size', 'frame size'],
  },
  flow_bytes: { unit: 'bytes', magnitude: 'large', aliases: ['flow size', 'bytes per flow'] },
  segment_bytes: { unit: 'bytes', magnitude: 'large', aliases: ['segment size', 'mss'] },
  size_spread: { unit: 'count', magnitude: 'small' },
  control_packets: { unit: 'count', magnitude: 'large' },
  acks_per_data_packet: { unit: 'count', magnitude: 'small' },
  duration_s: { unit: 'seconds', aliases: ['duration', 'flow duration'] },
} satisfies Columns<string>;
export type TrafficColumn = keyof typeof COLUMNS;

export const TRAFFIC_FORMAT: TableFormat<TrafficColumn> = {
  description: 'a traffic table',
  expected: 'a pcap or pcapng capture, a flow summary, a traffic table or a JSON profile',
  columns: COLUMNS,
  required: ['class', 'transport'],
  otherwise: 'Nor is it a capture, or a flow summary or log that Headroom knows.',
};
