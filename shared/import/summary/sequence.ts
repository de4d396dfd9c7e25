/** Lays tables whose clocks each start at 0 one after another, as the pieces of a ring buffer are. */
import type { Notice } from '../../base/schema';
import type { TextFile } from '../text/text-file';
import type { Flow } from './flow';

/** A time above this is an epoch time. */
const MAX_RELATIVE_SECONDS = 1e8;

/** Epoch times and times of day need no help. */
export function isRelative(file: TextFile, seconds: number): boolean {
  return seconds < MAX_RELATIVE_SECONDS && Number.isNaN(file.lastTimeOfDay);
}

export const IN_SEQUENCE: Notice = {
  code: 'files-not-continuous',
  message: 'The times start from 0 more than once, so the parts are taken to follow each other, in the order given.',
};

/** For tables of flows, which may be in any order. The TCP and UDP tables of one capture run side by side. */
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

/** For tables of packets, whose times rise until the clock starts again. */
export class PacketClock {
  hasRestarted = false;
  private offset = 0;
  private latest = -Infinity;
  private mayRestart = false;

  /** The next time counts from a new start if it steps back. */
  allowRestart(): void {
    this.mayRestart = true;
  }

  /** From a relative time. */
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
