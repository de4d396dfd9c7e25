/** Adds finished sessions to the totals that a profile is built from. Those hold no address or payload. */
import type { Transport } from '../../traffic/classes';
import { UDP_STREAM_AFTER_SECONDS } from '../../traffic/timeouts';
import { INTS_PER_ROW, FLOATS_PER_ROW, type FlowTable } from '../flows/flow-table';
import { HashTally } from '../flows/hash-tally';
import { PROTOCOL, QUIC, transportOf } from '../flows/protocols';
import { ENDING, Session, WORK, WORK_FIELDS } from '../flows/session';
import { SessionTally } from '../flows/session-tally';
import { Timeline } from '../flows/timeline';
import { CLASS_SHIFT, FLAG, hadPayloadToRead, INT, isClosed, isHalfOpen, isReplied, FLOAT } from './session-state';

/**
 * A flow other than TCP has no SYN to show its start. If it appears this soon after the capture begins, and keeps
 * running, it most likely began earlier.
 */
const OPENING_SECONDS = 1;

function isMidStream(flags: number, isTcp: boolean, startedAt: number, duration: number): boolean {
  if (!(flags & FLAG.hasFirstPacket)) return true;
  if (isTcp || flags & FLAG.follows) return false;
  if (flags >> CLASS_SHIFT === QUIC && hadPayloadToRead(flags)) return !(flags & FLAG.quicInitial);
  return startedAt < OPENING_SECONDS && duration > UDP_STREAM_AFTER_SECONDS;
}

class SessionCounts {
  sessions = 0;
  /** Distinct 5-tuples. */
  conversations = 0;
  firstPackets = 0;
}

export class SessionRecorder {
  readonly tally = new SessionTally();
  readonly hashes = new HashTally();
  readonly timeline = new Timeline();
  readonly counts: Record<Transport, SessionCounts> = {
    tcp: new SessionCounts(),
    udp: new SessionCounts(),
    other: new SessionCounts(),
  };
  /** The span of all timestamps so far, including those of frames that are not IP. */
  earliestSeconds = Infinity;
  latestSeconds = -Infinity;
  private readonly session = new Session();

  noteTime(seconds: number): void {
    if (seconds > this.latestSeconds) this.latestSeconds = seconds;
    if (seconds < this.earliestSeconds) this.earliestSeconds = seconds;
  }

  /**
   * Records the session in this row.
   * @param ending How it ended, unless its own packets show that it was closed or never answered.
   * @param waitSeconds How long it stays in the session table after its last packet.
   */
  record(table: FlowTable, row: number, ending: number, waitSeconds: number): void {
    const flags = table.ints[row * INTS_PER_ROW + INT.flags]!;
    const protocol = table.protocolOf(row);
    const isSession = !(flags & FLAG.portless);
    const counts = this.counts[transportOf(protocol)];
    if (isSession) counts.sessions += 1;
    if (isSession && !(flags & FLAG.follows)) counts.conversations += 1;
    if (flags & FLAG.hasFirstPacket) counts.firstPackets += 1;

    const { session } = this;
    const { floats } = table;
    const base = row * FLOATS_PER_ROW;
    const start = floats[base + FLOAT.earliestSeconds]!;
    const end = floats[base + FLOAT.latestSeconds]!;
    session.classId = flags >> CLASS_SHIFT;
    session.startSeconds = start;
    session.endSeconds = end;
    const unlessClosed = isHalfOpen(flags) ? ENDING.unanswered : ending;
    session.ending = isClosed(flags) ? ENDING.closed : unlessClosed;
    session.isMidStream = isMidStream(flags, protocol === PROTOCOL.tcp, start - this.earliestSeconds, end - start);
    session.isOneWay = isSession && !isReplied(flags);
    session.work[WORK.firstPackets] = session.isMidStream ? 0 : 1;
    for (let field = 1; field < WORK_FIELDS; field++) session.work[field] = floats[base + FLOAT.work + field]!;
    this.tally.add(session);
    this.hashes.add(session, table.keyOf(row));
    if (isSession) this.timeline.addSession(session, waitSeconds);
  }

  /** Moves a session's work so far to another class in the timeline, if all of that work lies in one slice. */
  moveWork(table: FlowTable, row: number, toClassId: number): void {
    const { timeline } = this;
    const base = row * FLOATS_PER_ROW;
    const start = table.floats[base + FLOAT.earliestSeconds]!;
    if (timeline.indexOf(start) !== timeline.indexOf(table.floats[base + FLOAT.latestSeconds]!)) return;
    const fromClassId = table.ints[row * INTS_PER_ROW + INT.flags]! >> CLASS_SHIFT;
    const slice = timeline.at(start);
    for (let field = 1; field < WORK_FIELDS; field++) {
      slice[fromClassId * WORK_FIELDS + field]! -= table.floats[base + FLOAT.work + field]!;
      slice[toClassId * WORK_FIELDS + field]! += table.floats[base + FLOAT.work + field]!;
    }
  }
}
