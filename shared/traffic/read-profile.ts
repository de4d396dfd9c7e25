/** Reads a traffic profile from JSON, or from the table that people type, with one row for each class. */
import { keysOf, sumBy } from '../base/collections';
import { InputError, type Problem } from '../base/errors';
import { formatList, formatNumber } from '../base/format';
import { FORMAT_VERSION, LIMITS } from '../base/limits';
import { parseDocument } from '../base/schema';
import type { Columns } from '../tables/columns';
import { openFile, openText, type Content } from '../tables/content';
import type { Grid } from '../tables/grid';
import type { Row } from '../tables/row';
import { noticeOf, readSingleTable, unreadNotice, type Table, type TableFormat } from '../tables/table';
import { doubtfulFigures, doubtfulTotal, IMPLAUSIBLE, withDoubts } from './plausibility';
import {
  amountField,
  profileSchema,
  trafficClassSchema,
  type MixBy,
  type Profile,
  type TrafficClass,
  type TypedFlow,
} from './profile';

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
  transactions: { unit: 'count', aliases: ['transactions per flow', 'requests per flow'] },
  duration_s: { unit: 'seconds', aliases: ['duration', 'flow duration'] },
} satisfies Columns<string>;
type TrafficColumn = keyof typeof COLUMNS;

export const TRAFFIC_FORMAT: TableFormat<TrafficColumn> = {
  description: 'a traffic table',
  expected: 'a pcap or pcapng capture, a flow summary, a traffic table or a JSON profile',
  columns: COLUMNS,
  required: ['class', 'transport'],
  otherwise: 'Nor is it a capture, or a flow summary or log that Headroom knows.',
};

type TrafficRow = Row<TrafficColumn>;

function doubtfulCells(row: TrafficRow, read: TrafficClass | null | undefined): Problem[] {
  return (read ? doubtfulFigures(read) : []).map(({ field, message }) =>
    row.problemAt(field === 'flowsPerSecond' ? AMOUNT_COLUMNS.rate : TYPED_COLUMNS[field], message),
  );
}

/** Bare shares are weights, and may add up to anything. */
function doubtfulPercentages(rows: readonly TrafficRow[], column: TrafficColumn): Problem[] {
  const [first] = rows;
  if (!first || !rows.every((row) => (row.suffix(column) ?? row.text(column))?.endsWith('%'))) return [];
  const total = sumBy(rows, (row) => row.number(column) ?? 0);
  return doubtfulTotal(total, rows.length).map((message) => first.problemAt(column, message));
}

const AMOUNT_COLUMNS: Record<MixBy, TrafficColumn> = {
  flows: 'flow_share',
  bytes: 'byte_share',
  packets: 'packet_share',
  rate: 'flows_per_s',
};

const TYPED_COLUMNS: Record<keyof TypedFlow, TrafficColumn> = {
  packetsPerFlow: 'packets_per_flow',
  packetBytes: 'packet_bytes',
  flowBytes: 'flow_bytes',
  segmentBytes: 'segment_bytes',
  sizeSpread: 'size_spread',
  controlPackets: 'control_packets',
  acksPerDataPacket: 'acks_per_data_packet',
  transactions: 'transactions',
  durationSeconds: 'duration_s',
};

/** IP protocols by name or number, as tables give them. */
const TRANSPORT_SPELLINGS = new Map(Object.entries({ 6: 'tcp', 17: 'udp', icmp: 'other', esp: 'other', gre: 'other' }));

function mixByOf(table: Table<TrafficColumn>): MixBy {
  const present = keysOf(AMOUNT_COLUMNS).filter((mixBy) => table.has(AMOUNT_COLUMNS[mixBy]));
  const filled = present.filter((mixBy) => table.rows.some((row) => row.text(AMOUNT_COLUMNS[mixBy]) !== null));
  const [mixBy, second] = filled.length > 0 ? filled : present.slice(0, 1);
  if (mixBy && !second) return mixBy;
  const message = `Give the mix in exactly one of the columns ${formatList(Object.values(AMOUNT_COLUMNS))}.`;
  throw table.headerError(message);
}

/** "80" beside "20%" could be 80% or 8,000%. Beside a percentage, only a fraction of 1 is clear. */
function checkPercentages(rows: readonly Row<TrafficColumn>[], column: TrafficColumn): void {
  const isPercentage = (row: Row<TrafficColumn>): boolean => row.text(column)?.endsWith('%') ?? false;
  if (!rows.some(isPercentage)) return;
  for (const row of rows.filter((candidate) => !isPercentage(candidate) && (candidate.number(column) ?? 0) >= 1)) {
    row.fail(column, 'Other shares are percentages and this one is not. Add a % sign, or remove the others.');
  }
}

function readClass(row: Row<TrafficColumn>, table: Table<TrafficColumn>, mixBy: MixBy): TrafficClass | null {
  const amountColumn = AMOUNT_COLUMNS[mixBy];
  const amount = row.number(amountColumn);
  if (amount === null) row.fail(amountColumn, 'Enter a number.');
  if (row.cell(amountColumn).isMerged) {
    row.fail(amountColumn, 'A merged cell could be for each class or for all of them. Give each its own.');
  }
  const typed = Object.fromEntries(keysOf(TYPED_COLUMNS).map((field) => [field, row.number(TYPED_COLUMNS[field])]));
  // An unreadable cell counts as empty, which would only raise misleading faults in its neighbours.
  if (row.isFaulty) return null;

  const transport = row.keyword('transport') ?? '';
  const value = {
    name: row.text('class') ?? '',
    transport: TRANSPORT_SPELLINGS.get(transport) ?? transport,
    [amountField(mixBy)]: amount,
    typed,
  };
  const columns: Record<string, TrafficColumn> = { ...TYPED_COLUMNS, name: 'class', transport: 'transport' };
  // A row with no size at all is at fault in whichever size column the table has.
  if (!table.has('flow_bytes')) columns.flowBytes = 'packets_per_flow';
  if (!table.has('packets_per_flow')) columns.packetsPerFlow = 'flow_bytes';
  return row.check(trafficClassSchema, value, (path) => columns[path.replace('typed.', '')] ?? amountColumn);
}

function requireSizeColumns(table: Table<TrafficColumn>): void {
  const missing = (['packets_per_flow', 'packet_bytes'] as const).filter((name) => !table.has(name));
  if (table.has('flow_bytes') || missing.length === 0) return;
  const message = 'This column is missing. A traffic table needs packets_per_flow with packet_bytes, or flow_bytes.';
  const column = table.has('segment_bytes') ? 'flow_bytes' : missing[0];
  throw table.headerError(message, column);
}

function readTrafficTable(grids: readonly Grid[], name: string): Profile {
  const table = readSingleTable(grids, TRAFFIC_FORMAT);
  const mixBy = mixByOf(table);
  requireSizeColumns(table);
  const { rows } = table;
  if (rows.length > LIMITS.classes) {
    throw new InputError(`A traffic table may have at most ${formatNumber(LIMITS.classes)} classes.`);
  }
  checkPercentages(rows, AMOUNT_COLUMNS[mixBy]);
  const classes = rows.map((row) => readClass(row, table, mixBy));
  if (classes.every((trafficClass) => trafficClass?.[amountField(mixBy)] === 0)) {
    rows[0]?.fail(AMOUNT_COLUMNS[mixBy], 'At least one class must be above 0.');
  }
  table.throwProblems();
  const doubts = [
    ...doubtfulPercentages(rows, AMOUNT_COLUMNS[mixBy]),
    ...rows.flatMap((row, index) => doubtfulCells(row, classes[index])),
  ];
  return parseDocument(profileSchema, {
    formatVersion: FORMAT_VERSION,
    kind: 'traffic-profile',
    name,
    source: 'A traffic table.',
    mixBy,
    classes,
    warnings: [...table.unread.map(unreadNotice), ...doubts.map((doubt) => noticeOf(IMPLAUSIBLE, doubt))].slice(
      0,
      LIMITS.warnings,
    ),
  });
}

function profileIn(content: Content, name: string): Profile {
  return 'json' in content
    ? withDoubts(parseDocument(profileSchema, content.json))
    : readTrafficTable(content.grids, name);
}

/** Reads a traffic table, which takes the given name, or a JSON profile, which has its own. */
export function readProfile(bytes: Uint8Array, name: string): Profile {
  return profileIn(openText(bytes, TRAFFIC_FORMAT), name);
}

/** The same, from a workbook too. */
export async function readProfileFile(bytes: Uint8Array, name: string): Promise<Profile> {
  return profileIn(await openFile(bytes, TRAFFIC_FORMAT), name);
}
