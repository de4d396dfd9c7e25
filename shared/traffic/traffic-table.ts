/** The traffic table that people type: one row per class. */
import { keysOf } from '../collections';
import { InputError } from '../errors';
import { formatList, formatNumber } from '../format';
import { FORMAT_VERSION, LIMITS } from '../limits';
import { parseDocument } from '../schema';
import { readOnlyTable } from '../tables/find-tables';
import type { Grid } from '../tables/grid';
import type { Row } from '../tables/row';
import { noticeOf, unreadNotice, type Table } from '../tables/table';
import {
  amountField,
  profileSchema,
  trafficClassSchema,
  type MixBy,
  type Profile,
  type TrafficClass,
  type TypedFlow,
} from './profile';
import { doubtfulCells, doubtfulTotal } from './table-plausibility';
import { TRAFFIC_FORMAT, type TrafficColumn as Name } from './traffic-columns';

const AMOUNT_COLUMNS: Record<MixBy, Name> = {
  flows: 'flow_share',
  bytes: 'byte_share',
  packets: 'packet_share',
  rate: 'flows_per_s',
};

const TYPED_COLUMNS: Record<keyof TypedFlow, Name> = {
  packetsPerFlow: 'packets_per_flow',
  packetBytes: 'packet_bytes',
  flowBytes: 'flow_bytes',
  segmentBytes: 'segment_bytes',
  sizeSpread: 'size_spread',
  controlPackets: 'control_packets',
  acksPerDataPacket: 'acks_per_data_packet',
  durationSeconds: 'duration_s',
};

/** IP protocols by name or number, as tables give them. */
const TRANSPORT_SPELLINGS = new Map(Object.entries({ 6: 'tcp', 17: 'udp', icmp: 'other', esp: 'other', gre: 'other' }));

function mixByOf(table: Table<Name>): MixBy {
  const present = keysOf(AMOUNT_COLUMNS).filter((mixBy) => table.has(AMOUNT_COLUMNS[mixBy]));
  const filled = present.filter((mixBy) => table.rows.some((row) => row.text(AMOUNT_COLUMNS[mixBy]) !== null));
  const [mixBy, second] = filled.length > 0 ? filled : present.slice(0, 1);
  if (mixBy && !second) return mixBy;
  const message = `Give the mix in exactly one of the columns ${formatList(Object.values(AMOUNT_COLUMNS))}.`;
  throw table.headerError(message);
}

/** "80" beside "20%" could be 80% or 8,000%. Beside a percentage, only a fraction of 1 is clear. */
function checkPercentages(rows: readonly Row<Name>[], column: Name): void {
  const isPercentage = (row: Row<Name>): boolean => row.text(column)?.endsWith('%') ?? false;
  if (!rows.some(isPercentage)) return;
  for (const row of rows.filter((candidate) => !isPercentage(candidate) && (candidate.number(column) ?? 0) >= 1)) {
    row.fail(column, 'Other shares are percentages and this one is not. Add a % sign, or remove the others.');
  }
}

function readClass(row: Row<Name>, table: Table<Name>, mixBy: MixBy): TrafficClass | null {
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
  const columns: Record<string, Name> = { ...TYPED_COLUMNS, name: 'class', transport: 'transport' };
  // A row with no size at all is at fault in whichever size column the table has.
  if (!table.has('flow_bytes')) columns.flowBytes = 'packets_per_flow';
  if (!table.has('packets_per_flow')) columns.packetsPerFlow = 'flow_bytes';
  return row.check(trafficClassSchema, value, (path) => columns[path.replace('typed.', '')] ?? amountColumn);
}

function requireSizeColumns(table: Table<Name>): void {
  const missing = (['packets_per_flow', 'packet_bytes'] as const).filter((name) => !table.has(name));
  if (table.has('flow_bytes') || missing.length === 0) return;
  const message = 'This column is missing. A traffic table needs packets_per_flow with packet_bytes, or flow_bytes.';
  const column = table.has('segment_bytes') ? 'flow_bytes' : missing[0];
  throw table.headerError(message, column);
}

export function readTrafficTable(grids: readonly Grid[], name: string): Profile {
  const table = readOnlyTable(grids, TRAFFIC_FORMAT);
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
  const doubts = [...doubtfulTotal(rows, AMOUNT_COLUMNS[mixBy]), ...rows.flatMap(doubtfulCells)];
  return parseDocument(profileSchema, {
    formatVersion: FORMAT_VERSION,
    kind: 'traffic-profile',
    name,
    source: 'A traffic table.',
    mixBy,
    classes,
    warnings: [...table.unread.map(unreadNotice), ...doubts.map((doubt) => noticeOf('implausible-value', doubt))].slice(
      0,
      LIMITS.warnings,
    ),
  });
}
