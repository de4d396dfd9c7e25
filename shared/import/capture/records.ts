/** Cuts a stream into records, wherever its chunks happen to end. Only a record that spans two chunks is copied. */
import { InputError } from '../../base/errors';
import { formatBytes } from '../../base/format';
import { LIMITS } from '../../base/limits';
import type { PacketSink } from './packet';

export interface RecordFormat {
  /** How many bytes `recordLength` needs to see. No record is shorter. */
  readonly headerBytes: number;
  recordLength: (view: DataView, offset: number) => number;
  readRecord: (view: DataView, offset: number, length: number) => void;
}

export function damaged(cause: string): InputError {
  return new InputError(
    `The capture is damaged: ${cause}. Wireshark's editcap can save the packets before this point.`,
  );
}

export class RecordSplitter {
  /** Where in the file the next record starts. */
  position = 0;
  private pending = new Uint8Array(2048);
  private pendingView = new DataView(this.pending.buffer);
  private pendingBytes = 0;

  constructor(
    private readonly format: RecordFormat,
    private readonly sink: Pick<PacketSink, 'flush'>,
  ) {}

  /** Whether the bytes so far end inside a record. */
  get isCutShort(): boolean {
    return this.pendingBytes > 0;
  }

  /** The chunk is not kept, so the caller may reuse it. */
  push(chunk: Uint8Array): void {
    try {
      const resumeAt = this.pendingBytes > 0 ? this.completePending(chunk) : 0;
      const rest = this.readWhole(new DataView(chunk.buffer, chunk.byteOffset, chunk.byteLength), resumeAt);
      this.sink.flush();
      this.hold(chunk.subarray(rest));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.problems.map((problem) => ({ ...problem, byteOffset: this.position })));
    }
  }

  private lengthAt(view: DataView, offset: number): number {
    const length = this.format.recordLength(view, offset);
    if (length <= LIMITS.captureRecordBytes) return length;
    throw damaged(
      `a record claims ${formatBytes(length)}, past the limit of ${formatBytes(LIMITS.captureRecordBytes)}`,
    );
  }

  /** Returns the offset of the first record that is not all there. */
  private readWhole(view: DataView, from: number): number {
    const { format } = this;
    const end = view.byteLength;
    let offset = from;
    while (offset + format.headerBytes <= end) {
      const length = this.lengthAt(view, offset);
      if (offset + length > end) break;
      format.readRecord(view, offset, length);
      offset += length;
      this.position += length;
    }
    return offset;
  }

  /** Returns how much of the chunk went into the pending record. */
  private completePending(chunk: Uint8Array): number {
    const { headerBytes } = this.format;
    const forHeader = this.hold(chunk.subarray(0, Math.max(0, headerBytes - this.pendingBytes)));
    if (this.pendingBytes < headerBytes) return forHeader;
    const length = this.lengthAt(this.pendingView, 0);
    const forBody = this.hold(chunk.subarray(forHeader, forHeader + length - this.pendingBytes));
    if (this.pendingBytes === length) {
      this.format.readRecord(this.pendingView, 0, length);
      this.position += length;
      this.pendingBytes = 0;
    }
    return forHeader + forBody;
  }

  private hold(bytes: Uint8Array): number {
    const needed = this.pendingBytes + bytes.length;
    if (needed > this.pending.length) {
      const larger = new Uint8Array(2 * needed);
      larger.set(this.pending.subarray(0, this.pendingBytes));
      this.pending = larger;
      this.pendingView = new DataView(larger.buffer);
    }
    this.pending.set(bytes, this.pendingBytes);
    this.pendingBytes = needed;
    return bytes.length;
  }
}
