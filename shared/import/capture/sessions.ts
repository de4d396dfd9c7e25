/** Follows packets into sessions as a stateful firewall would. docs/methodology.md states the rules. */
import { frameBytesOf } from '../../traffic/framing';
import type { Timeouts } from '../../traffic/timeouts';
import { classByPort, QUIC } from '../flows/flow-classes';
import { FlowTable, INTS_PER_ROW, NO_ROW, REALS_PER_ROW } from '../flows/flow-table';
import { PastFlows } from '../flows/past-flows';
import { PROTOCOL } from '../flows/protocols';
import { ENDING, WORK, WORK_FIELDS } from '../flows/session';
import { classByPayload, hasReadablePayload, isQuicInitial } from './classify';
import { datagramHash, FragmentCache } from './fragments';
import { FRAGMENT, opensConnection, type Packet } from './packet';
import { SessionLedger } from './session-ledger';
import { CLASS_SHIFT, FLAG, INT, isReplied, REAL, timeoutOf, wantsPayload, withPacket } from './session-state';

const ADVICE = 'Import a shorter part of it (editcap -i splits a capture by time), or choose shorter timeouts.';
/** Far sooner than any host repeats a SYN: RFC 6298 waits a second. */
const DOUBLED_WITHIN_SECONDS = 0.01;

export class SessionTracker {
  readonly ledger = new SessionLedger();
  /** Frames above the MTU, and the packets that they stand for. */
  offloadedFrames = 0;
  offloadedPackets = 0;
  /** SYNs that came again within `DOUBLED_WITHIN_SECONDS`. */
  doubledSyns = 0;
  readonly table = new FlowTable(ADVICE);
  private readonly evicted = new PastFlows();
  private readonly fragments = new FragmentCache();

  constructor(
    readonly timeouts: Timeouts,
    readonly mtuBytes: number,
  ) {}

  /** Returns the session's row, which is good until the next packet. */
  track(packet: Packet): number {
    let row = packet.fragment === FRAGMENT.later ? this.fragments.rowOf(datagramHash(packet)) : NO_ROW;
    let mayRepeat = false;
    if (row === NO_ROW) {
      row = this.table.find(packet.key);
      if (row === NO_ROW) row = this.enter(packet);
      else mayRepeat = !this.reopen(row, packet);
      if (packet.fragment === FRAGMENT.first) this.fragments.remember(datagramHash(packet), row);
    }
    this.updateState(row, packet);
    this.addWork(row, packet, mayRepeat);
    return row;
  }

  /** Moves a session to the class that its payload, or a dissector, has shown it to be. */
  reclassify(row: number, classId: number): void {
    const at = row * INTS_PER_ROW + INT.flags;
    const flags = this.table.ints[at]!;
    if (flags >> CLASS_SHIFT === classId) return;
    this.ledger.moveWork(this.table, row, classId);
    this.table.ints[at] = (flags & ((1 << CLASS_SHIFT) - 1)) | (classId << CLASS_SHIFT);
  }

  /** Ends the sessions that are left when the capture stops. */
  finish(): void {
    const { table, ledger } = this;
    for (let row = 0; row < table.rows; row++) {
      const ending = this.hasExpired(row, ledger.latestSeconds) ? ENDING.timedOut : ENDING.open;
      ledger.close(table, row, ending, this.timeoutOf(row));
    }
  }

  private timeoutOf(row: number): number {
    const { ints, reals } = this.table;
    const age = reals[row * REALS_PER_ROW + REAL.latestSeconds]! - reals[row * REALS_PER_ROW + REAL.earliestSeconds]!;
    return timeoutOf(this.timeouts, this.table.protocolOf(row), ints[row * INTS_PER_ROW + INT.flags]!, age);
  }

  /** NaN, for a packet without a timestamp, fails every comparison. That is why it never expires a session. */
  private silenceOf(row: number, atSeconds: number): number {
    return atSeconds - this.table.reals[row * REALS_PER_ROW + REAL.latestSeconds]!;
  }

  private hasExpired(row: number, atSeconds: number): boolean {
    return this.silenceOf(row, atSeconds) > this.timeoutOf(row);
  }

  /** For a packet whose 5-tuple is not in the table. */
  private enter(packet: Packet): number {
    if (this.table.isFull) this.evictExpired(packet.seconds);
    const row = this.table.add(packet.key);
    const { protocol, hasTransportHeader, fragment } = packet;
    const isPortless =
      protocol === PROTOCOL.tcp || protocol === PROTOCOL.udp ? !hasTransportHeader : fragment === FRAGMENT.later;
    let flags = protocol === PROTOCOL.tcp ? 0 : FLAG.hasFirstPacket;
    if (isPortless) flags = FLAG.portless;
    else if (this.evicted.has(packet.key)) flags = FLAG.hasFirstPacket | FLAG.follows;
    this.begin(row, packet, flags);
    return row;
  }

  /** For a packet whose 5-tuple is in the table. Returns whether it opens a session there. */
  private reopen(row: number, packet: Packet): boolean {
    const { table } = this;
    const flags = table.ints[row * INTS_PER_ROW + INT.flags]!;
    const hasExpired = !(flags & FLAG.portless) && this.hasExpired(row, packet.seconds);
    const base = row * REALS_PER_ROW;
    if (!hasExpired && !opensConnection(packet.tcpFlags)) return false;
    if (!hasExpired && this.repeatsOpeningSyn(row, packet, flags)) {
      if (this.silenceOf(row, packet.seconds) < DOUBLED_WITHIN_SECONDS) this.doubledSyns += 1;
      return false;
    }
    if (!hasExpired && !(flags & FLAG.openedBySyn) && packet.seconds < table.reals[base + REAL.earliestSeconds]!) {
      // A SYN that was stored late. What was stored before it was no run of unanswered repeats.
      table.reals[base + REAL.unrepliedRepeats] = 0;
      this.open(row, packet);
    } else {
      const waitSeconds = hasExpired ? this.timeoutOf(row) : Math.max(0, this.silenceOf(row, packet.seconds) || 0);
      this.ledger.close(table, row, hasExpired ? ENDING.timedOut : ENDING.closed, waitSeconds);
      this.begin(row, packet, FLAG.hasFirstPacket | FLAG.follows);
    }
    return true;
  }

  /** So that memory grows only with the open flows. */
  private evictExpired(atSeconds: number): void {
    const { table } = this;
    table.retain((row) => {
      if (!this.hasExpired(row, atSeconds)) return true;
      this.ledger.close(table, row, ENDING.timedOut, this.timeoutOf(row));
      this.evicted.add(table.keyOf(row));
      return false;
    });
    this.fragments.clear();
  }

  private repeatsOpeningSyn(row: number, packet: Packet, flags: number): boolean {
    const sameSender = (flags & FLAG.synFromUpper) === FLAG.synFromUpper * packet.key.direction;
    const sameSequence = this.table.ints[row * INTS_PER_ROW + INT.synSequence] === packet.tcpSequence;
    return (flags & FLAG.openedBySyn) !== 0 && sameSender && sameSequence;
  }

  private begin(row: number, packet: Packet, flags: number): void {
    const { ints, reals } = this.table;
    const classId = classByPort(packet.protocol, packet.sourcePort, packet.destinationPort);
    ints[row * INTS_PER_ROW + INT.flags] = flags | (classId << CLASS_SHIFT);
    const base = row * REALS_PER_ROW;
    for (let field = 1; field < WORK_FIELDS; field++) reals[base + REAL.work + field] = 0;
    reals[base + REAL.earliestSeconds] = packet.seconds;
    reals[base + REAL.latestSeconds] = packet.seconds;
    this.open(row, packet);
  }

  private open(row: number, packet: Packet): void {
    const { ints } = this.table;
    const base = row * INTS_PER_ROW;
    if (!opensConnection(packet.tcpFlags)) return;
    ints[base + INT.flags]! |= FLAG.openedBySyn | FLAG.hasFirstPacket | (FLAG.synFromUpper * packet.key.direction);
    ints[base + INT.synSequence] = packet.tcpSequence;
  }

  private updateState(row: number, packet: Packet): void {
    const { ints } = this.table;
    const { direction } = packet.key;
    const at = row * INTS_PER_ROW + INT.flags;
    ints[at] = withPacket(ints[at]!, packet.tcpFlags, direction);
    if (!wantsPayload(ints[at], direction) || !hasReadablePayload(packet)) return;
    const sniffed = FLAG.sniffed << direction;
    if (!(ints[at] & sniffed)) this.reclassify(row, classByPayload(packet, ints[at] >> CLASS_SHIFT));
    ints[at] |= sniffed;
    if (ints[at] >> CLASS_SHIFT === QUIC && isQuicInitial(packet)) ints[at] |= FLAG.quicInitial;
  }

  /** To the session, and to its class in this second. */
  private addWork(row: number, packet: Packet, mayRepeat: boolean): void {
    const { reals } = this.table;
    const base = row * REALS_PER_ROW;
    const { seconds, ipBytes, payloadBytes } = packet;
    if (seconds >= reals[base + REAL.latestSeconds]!) reals[base + REAL.latestSeconds] = seconds;
    else this.noteOddTime(base, seconds);

    let packets = 1;
    let frameBytes = frameBytesOf(ipBytes);
    const segmentBytes = this.mtuBytes - (ipBytes - payloadBytes);
    if (ipBytes > this.mtuBytes && segmentBytes > 0) {
      // It stands for the packets that it would be on the wire, each with its own headers.
      packets = Math.ceil(payloadBytes / segmentBytes);
      frameBytes = (packets - 1) * frameBytesOf(this.mtuBytes) + frameBytesOf(ipBytes - (packets - 1) * segmentBytes);
      this.offloadedFrames += 1;
      this.offloadedPackets += packets;
    }
    const flags = this.table.ints[row * INTS_PER_ROW + INT.flags]!;
    const kind = payloadBytes === 0 && packet.protocol === PROTOCOL.tcp ? WORK.controlPackets : WORK.dataPackets;
    const repeats = mayRepeat && !isReplied(flags) ? 1 : 0;
    const slice = this.ledger.timeline.at(seconds);
    const lane = (flags >> CLASS_SHIFT) * WORK_FIELDS;
    reals[base + REAL.work + kind]! += packets;
    reals[base + REAL.work + WORK.unrepliedRepeats]! += repeats;
    reals[base + REAL.work + WORK.payloadBytes]! += payloadBytes;
    reals[base + REAL.work + WORK.frameBytes]! += frameBytes;
    slice[lane + kind]! += packets;
    slice[lane + WORK.unrepliedRepeats]! += repeats;
    slice[lane + WORK.payloadBytes]! += payloadBytes;
    slice[lane + WORK.frameBytes]! += frameBytes;
  }

  /** For a packet out of order or without a timestamp, and for a session that has had none yet. */
  private noteOddTime(base: number, seconds: number): void {
    const { reals } = this.table;
    if (Number.isNaN(reals[base + REAL.latestSeconds])) reals[base + REAL.latestSeconds] = seconds;
    const earliest = reals[base + REAL.earliestSeconds]!;
    if (seconds < earliest || Number.isNaN(earliest)) reals[base + REAL.earliestSeconds] = seconds;
  }
}
