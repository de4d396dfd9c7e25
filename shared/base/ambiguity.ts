/** What an import has to ask when a file is ambiguous, and the answers. */

export const COLUMN_ROLES = {
  protocol: 'Protocol',
  sourceAddress: 'Source address',
  sourcePort: 'Source port',
  destinationAddress: 'Destination address',
  destinationPort: 'Destination port',
  packets: 'Packets',
  bytes: 'Bytes',
  replyPackets: 'Packets in reply',
  replyBytes: 'Bytes in reply',
  start: 'Start time',
  end: 'End time',
  duration: 'Duration',
  tcpFlags: 'TCP flags',
} as const;
export type ColumnRole = keyof typeof COLUMN_ROLES;

/** The header of the column that plays each role. */
export type ColumnMap = Partial<Record<ColumnRole, string>>;

export const TAB_TRANSPORTS = ['tcp', 'udp'] as const;
export const DIRECTIONS = ['one-way', 'two-way'] as const;
export const BYTE_LAYERS = ['ip', 'frame'] as const;

export type Ambiguity = { kind: 'transport' } | { kind: 'columns'; headers: string[]; suggested: ColumnMap };

export interface Answers {
  /** Of a table that does not name its own. */
  transport?: (typeof TAB_TRANSPORTS)[number];
  /** Makes the file a flow CSV, whatever else it looks like. */
  columns?: ColumnMap;
  /** Whether a row of that CSV is one direction of a flow, or a whole flow. By default, one-way unless it counts replies. */
  direction?: (typeof DIRECTIONS)[number];
  /** Whether its bytes start at the IP header, the default, or at the Ethernet header. */
  bytesLayer?: (typeof BYTE_LAYERS)[number];
}
