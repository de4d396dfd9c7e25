/**
 * Some tables count time from the start of their own capture. This puts several such tables one after another, as the
 * files of a ring buffer are.
 */
import type { Notice } from '../../base/schema';
import type { TextFile } from '../text/text-file';
import type { Flow } from './flow-record';

/** A time above this is an epoch time. */
const MAX_RELATIVE_SECONDS = 1e8;

/** Whether a time counts from the start of a capture, unlike an epoch time or a time of day. */
export function isRelative(file: TextFile, seconds: number): boolean {
  return seconds < MAX_RELATIVE_SECONDS && Number.isNaN(file.lastTimeOfDay);
}

export const TIMES_RESTART: Notice = {
  code: 'files-not-continuous',
  message: 'The times start from 0 more than once, so the parts are taken to follow each other, in the order given.',
};

/** Offsets tables of flows, whose rows may be in any order. The TCP and UDP tables of one capture share an offset. */
export class TableSequence {
  /** Where each piece ends. */
  private readonly ends: number[] = [];
  private readonly byProtocol = new Map<number, { file: TextFile; table: number; piece: number }>();

  get isUsed(): boolean {
    return this.ends.length > 1;
  }

  /** What to add to a flow's times. */
  offsetOf(file: TextFile, table: number, { protocol, endSeconds }: Flow): number {
    let place = this.byProtocol.get(protocol);
    if (place?.file !== file || place.table !== table) {
      this.byProtocol.set(protocol, (place = { file, table, piece: (place?.piece ?? -1) + 1 }));
    }
    const offset = this.ends[place.piece - 1] ?? 0;
    this.ends[place.piece] = Math.max(this.ends[place.piece] ?? 0, offset + endSeconds);
    return offset;
  }
}

/** Offsets tables of packets, whose times rise until the clock starts again. */
export class PacketClock {
  hasRestarted = false;
  private offset = 0;
  private latest = -Infinity;
  private mayRestart = false;

  /** If the next time steps back, it is taken as the start of another table. */
  allowRestart(): void {
    this.mayRestart = true;
  }

  /** Converts a table's own time to seconds from the start of the first table. */
  secondsOf(time: number): number {
    if (this.mayRestart && this.offset + time < this.latest) {
      this.offset = this.latest;
      this.hasRestarted = true;
    }
    this.mayRestart = false;
    this.latest = Math.max(this.latest, this.offset + time);
    return this.offset + time;
  }
}
