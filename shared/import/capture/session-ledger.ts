/** Takes the sessions that the tracker is done with. From here on, nothing is left of any address or payload. */
import type { Transport } from '../../traffic/classes';
import { UDP_STREAM_AFTER_SECONDS } from '../../traffic/timeouts';
import { QUIC } from '../flows/flow-classes';
import { INTS_PER_ROW, REALS_PER_ROW, type FlowTable } from '../flows/flow-table';
import { HashTally } from '../flows/hash-tally';
import { PROTOCOL, transportOf } from '../flows/protocols';
import { ENDING, Session, WORK, WORK_FIELDS } from '../flows/session';
import { SessionTally } from '../flows/tally';
import { Timeline } from '../flows/timeline';
import { CLASS_SHIFT, FLAG, hadPayloadToRead, INT, isClosed, isHalfOpen, isReplied, REAL } from './session-state';

/** A flow other than TCP that was already running this soon after the capture began, and went on, most likely began before it. */
const OPENING_SECONDS = 1;

function isMidStream(flags: number, isTcp: boolean, startedAt: number, duration: number): boolean {
  if (!(flags & FLAG.hasFirstPacket)) return true;
  if (isTcp || flags & FLAG.follows) return false;
  if (flags >> CLASS_SHIFT === QUIC && hadPayloadToRead(flags)) return !(flags & FLAG.quicInitial);
  return startedAt < OPENING_SECONDS && duration > UDP_STREAM_AFTER_SECONDS;
}

class Counts {
  sessions = 0;
  /** Distinct 5-tuples. */
  conversations = 0;
  firstPackets = 0;
}

export class SessionLedger {
  readonly tally = new SessionTally();
  readonly hashes = new HashTally();
  readonly timeline = new Timeline();
  readonly counts: Record<Transport, Counts> = { tcp: new Counts(), udp: new Counts(), other: new Counts() };
  /** The span of the timestamps so far, those of frames that are not IP among them. */
  earliestSeconds = Infinity;
  latestSeconds = -Infinity;
  private readonly session = new Session();

  noteTime(seconds: number): void {
    if (seconds > this.latestSeconds) this.latestSeconds = seconds;
    if (seconds < this.earliestSeconds) this.earliestSeconds = seconds;
  }

  /**
   * @param ending Its ending, unless its own packets closed it or left it unanswered.
   * @param waitSeconds How long after its last packet it leaves the session table.
   */
  close(table: FlowTable, row: number, ending: number, waitSeconds: number): void {
    const flags = table.ints[row * INTS_PER_ROW + INT.flags]!;
    const protocol = table.protocolOf(row);
    const isSession = !(flags & FLAG.portless);
    const counts = this.counts[transportOf(protocol)];
    if (isSession) counts.sessions += 1;
    if (isSession && !(flags & FLAG.follows)) counts.conversations += 1;
    if (flags & FLAG.hasFirstPacket) counts.firstPackets += 1;

    const { session } = this;
    const { reals } = table;
    const base = row * REALS_PER_ROW;
    const start = reals[base + REAL.earliestSeconds]!;
    const end = reals[base + REAL.latestSeconds]!;
    session.classId = flags >> CLASS_SHIFT;
    session.startSeconds = start;
    session.endSeconds = end;
    const unlessClosed = isHalfOpen(flags) ? ENDING.unanswered : ending;
    session.ending = isClosed(flags) ? ENDING.closed : unlessClosed;
    session.isMidStream = isMidStream(flags, protocol === PROTOCOL.tcp, start - this.earliestSeconds, end - start);
    session.isOneWay = isSession && !isReplied(flags);
    session.work[WORK.firstPackets] = session.isMidStream ? 0 : 1;
    for (let field = 1; field < WORK_FIELDS; field++) session.work[field] = reals[base + REAL.work + field]!;
    this.tally.add(session);
    this.hashes.add(session, table.keyOf(row));
    if (isSession) this.timeline.addSession(session, waitSeconds);
  }

  /** Hands a session's work so far to another class in the timeline, if all of it lies in one slice. */
  moveWork(table: FlowTable, row: number, toClassId: number): void {
    const { timeline } = this;
    const base = row * REALS_PER_ROW;
    const start = table.reals[base + REAL.earliestSeconds]!;
    if (timeline.indexOf(start) !== timeline.indexOf(table.reals[base + REAL.latestSeconds]!)) return;
    const fromClassId = table.ints[row * INTS_PER_ROW + INT.flags]! >> CLASS_SHIFT;
    const slice = timeline.at(start);
    for (let field = 1; field < WORK_FIELDS; field++) {
      slice[fromClassId * WORK_FIELDS + field]! -= table.reals[base + REAL.work + field]!;
      slice[toClassId * WORK_FIELDS + field]! += table.reals[base + REAL.work + field]!;
    }
  }
}
