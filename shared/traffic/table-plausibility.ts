/** Figures of a traffic table that are possible, but more probably a slip. */
import { sumBy } from '../collections';
import type { Problem } from '../errors';
import { formatBytes, formatDuration, formatNumber, formatPercent } from '../format';
import type { Row } from '../tables/row';
import type { TrafficColumn } from './traffic-columns';

type TrafficRow = Row<TrafficColumn>;

/** Our own bounds, wide enough for jumbo frames, backups, and sessions that last for days. */
const USUAL: [column: TrafficColumn, low: number, high: number, format: (value: number) => string][] = [
  ['packet_bytes', 0, 9_216, formatBytes],
  ['segment_bytes', 10, 9_216, formatBytes],
  ['flow_bytes', 0, 1e12, formatBytes],
  ['packets_per_flow', 0, 1e9, formatNumber],
  ['flows_per_s', 0, 1e8, formatNumber],
  ['duration_s', 0, 7 * 86_400, formatDuration],
];

/** Less than the shortest HTTP request with its reply. */
const SMALLEST_TCP_FLOW_BYTES = 100;

export function doubtfulCells(row: TrafficRow): Problem[] {
  return USUAL.flatMap(([column, low, high, format]) => {
    const value = row.number(column);
    const isTcpFlow = column === 'flow_bytes' && row.keyword('transport') === 'tcp';
    // Zero is never a slip in the unit.
    if (!value || (value >= (isTcpFlow ? SMALLEST_TCP_FLOW_BYTES : low) && value <= high)) return [];
    return [row.problemAt(column, `${format(value)} is unusually ${value > high ? 'high' : 'low'}. Check the unit.`)];
  });
}

/** Leaves room for shares that were each rounded. */
const TOTAL_TOLERANCE = 0.05;

/** Bare shares are weights, and may add up to anything. Percentages are meant to make 100. */
export function doubtfulTotal(rows: readonly TrafficRow[], column: TrafficColumn): Problem[] {
  const [first, second] = rows;
  if (!first || !second || !rows.every((row) => (row.suffix(column) ?? row.text(column))?.endsWith('%'))) return [];
  const total = sumBy(rows, (row) => row.number(column) ?? 0);
  if (Math.abs(total - 1) <= TOTAL_TOLERANCE) return [];
  return [first.problemAt(column, `The shares add up to ${formatPercent(total)}, and were scaled to 100%.`)];
}
