/** Joins one-way records into sessions: the two directions, and the parts that an exporter's timeouts cut a flow into. */
import type { Transport } from '../../traffic/classes';
import type { Timeouts } from '../../traffic/timeouts';
import { FlowKey, hashText } from '../flows/flow-key';
import { FIRST_INT, FIRST_REAL, FlowTable, INTS_PER_ROW, NO_ROW, REALS_PER_ROW } from '../flows/flow-table';
import { PastFlows } from '../flows/past-flows';
import { PROTOCOL, TCP_FLAG, transportOf } from '../flows/protocols';
import type { Amount, Flow, FlowRecord } from './flow';

/** Add the direction to `exporter`, and twice the direction to `packets` and `bytes`. */
const INT = { flags: FIRST_INT, classId: FIRST_INT + 1, exporter: INTS_PER_ROW - 2 } as const;
const REAL = { start: FIRST_REAL, end: FIRST_REAL + 1, packets: FIRST_REAL + 2, bytes: FIRST_REAL + 3 } as const;
/** Above each direction's eight TCP flags. */
const IPV6_FLAG = 1 << 16;

const CLOSING = TCP_FLAG.fin | TCP_FLAG.rst;
/** Some formats give times in whole seconds. */
const CLOCK_SLACK_SECONDS = 1;
/** Cisco's default active timeout: a flow's next record may come this much later in the file. */
const EXPORT_DELAY_SECONDS = 1800;

export class RecordPairing {
  /** Distinct 5-tuples. */
  readonly conversations: Record<Transport, number> = { tcp: 0, udp: 0, other: 0 };
  /** Records that repeat what another exporter has reported. */
  duplicates = 0;
  private readonly table = new FlowTable('Export a shorter time.');
  private readonly evicted = new PastFlows();
  private readonly key = new FlowKey();

  constructor(
    private readonly timeouts: Timeouts,
    private readonly onFlow: (flow: Flow, key: FlowKey) => void,
  ) {}

  add(record: FlowRecord): void {
    const { key, table } = this;
    key.setText(record.protocol, record.source, record.destination, record.sourcePort, record.destinationPort);
    const exporter = hashText(record.exporter ?? '') | 1;
    let row = table.find(key);
    if (row === NO_ROW) {
      if (table.isFull) this.evictBefore(record.startSeconds - EXPORT_DELAY_SECONDS);
      if (!this.evicted.has(key)) this.conversations[transportOf(record.protocol)] += 1;
      row = table.add(key);
      this.begin(row, record);
    } else if (this.isApart(row, record) || (this.isFrom(row, exporter) && this.reusesPort(row, record))) {
      this.onFlow(this.flowOf(row), key);
      this.begin(row, record);
    }
    if (this.isFrom(row, exporter)) this.merge(row, record, exporter);
    else this.duplicates += 1;
  }

  /** The sessions that are still held. */
  *flows(): Iterable<Flow> {
    for (let row = 0; row < this.table.rows; row++) yield this.flowOf(row);
  }

  /** Hands on the sessions that are still held. */
  finish(): void {
    for (let row = 0; row < this.table.rows; row++) this.onFlow(this.flowOf(row), this.table.keyOf(row));
  }

  /** Whether the direction in hand has come from no other exporter. */
  private isFrom(row: number, exporter: number): boolean {
    const first = this.table.ints[row * INTS_PER_ROW + INT.exporter + this.key.direction];
    return first === 0 || first === exporter;
  }

  private timeoutOf(row: number): number {
    const isTcp = this.table.protocolOf(row) === PROTOCOL.tcp;
    return isTcp ? this.timeouts.tcpEstablishedSeconds : this.timeouts.udpSeconds;
  }

  private isApart(row: number, { startSeconds, endSeconds }: Flow): boolean {
    const { reals } = this.table;
    const base = row * REALS_PER_ROW;
    return (
      Math.max(startSeconds - reals[base + REAL.end]!, reals[base + REAL.start]! - endSeconds) > this.timeoutOf(row)
    );
  }

  /** Whether it opens a connection where this direction has already closed one. */
  private reusesPort(row: number, { tcpFlags, startSeconds }: Flow): boolean {
    const flags = this.table.ints[row * INTS_PER_ROW + INT.flags]! >> (8 * this.key.direction);
    const isLater = startSeconds >= this.table.reals[row * REALS_PER_ROW + REAL.end]! - CLOCK_SLACK_SECONDS;
    return (tcpFlags & TCP_FLAG.syn) !== 0 && (flags & CLOSING) !== 0 && ((flags & TCP_FLAG.syn) !== 0 || isLater);
  }

  private begin(row: number, { classId, isIpv6, startSeconds, endSeconds }: Flow): void {
    const { ints, reals } = this.table;
    ints.fill(0, row * INTS_PER_ROW + FIRST_INT, (row + 1) * INTS_PER_ROW);
    ints[row * INTS_PER_ROW + INT.flags] = isIpv6 ? IPV6_FLAG : 0;
    ints[row * INTS_PER_ROW + INT.classId] = classId;
    reals[row * REALS_PER_ROW + REAL.start] = startSeconds;
    reals[row * REALS_PER_ROW + REAL.end] = endSeconds;
  }

  private merge(row: number, record: Flow, exporter: number): void {
    const { ints, reals } = this.table;
    const { direction } = this.key;
    const base = row * REALS_PER_ROW;
    ints[row * INTS_PER_ROW + INT.exporter + direction] = exporter;
    ints[row * INTS_PER_ROW + INT.flags]! |= record.tcpFlags << (8 * direction);
    if (record.startSeconds < reals[base + REAL.start]!) reals[base + REAL.start] = record.startSeconds;
    if (record.endSeconds > reals[base + REAL.end]!) reals[base + REAL.end] = record.endSeconds;
    this.addAmount(base + 2 * direction, record.sent);
    if (record.received) this.addAmount(base + 2 * (1 - direction), record.received);
  }

  /** An unknown count makes the sum NaN. */
  private addAmount(base: number, { packets, bytes }: Amount): void {
    this.table.reals[base + REAL.packets]! += packets ?? NaN;
    this.table.reals[base + REAL.bytes]! += bytes ?? NaN;
  }

  private flowOf(row: number): Flow {
    const { ints, reals } = this.table;
    const base = row * REALS_PER_ROW;
    const flags = ints[row * INTS_PER_ROW + INT.flags]!;
    const known = (field: number, direction: number): number | null =>
      Number.isNaN(reals[base + field]! + reals[base + field + 2]!) ? null : reals[base + field + 2 * direction]!;
    return {
      protocol: this.table.protocolOf(row),
      classId: ints[row * INTS_PER_ROW + INT.classId]!,
      isIpv6: (flags & IPV6_FLAG) !== 0,
      sent: { packets: known(REAL.packets, 0), bytes: known(REAL.bytes, 0) },
      received: { packets: known(REAL.packets, 1), bytes: known(REAL.bytes, 1) },
      startSeconds: reals[base + REAL.start]!,
      endSeconds: reals[base + REAL.end]!,
      tcpFlags: (flags | (flags >> 8)) & 0xff,
      synDirections: Math.sign(flags & TCP_FLAG.syn) + Math.sign((flags >> 8) & TCP_FLAG.syn),
    };
  }

  private evictBefore(seconds: number): void {
    const { table } = this;
    table.retain((row) => {
      if (!(table.reals[row * REALS_PER_ROW + REAL.end]! + this.timeoutOf(row) < seconds)) return true;
      this.onFlow(this.flowOf(row), table.keyOf(row));
      this.evicted.add(table.keyOf(row));
      return false;
    });
  }
}
