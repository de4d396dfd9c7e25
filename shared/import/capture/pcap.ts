/** The pcap format: https://datatracker.ietf.org/doc/draft-ietf-opsawg-pcap/ */
import type { PacketSink } from './packet';
import type { RecordFormat } from './records';

const FILE_HEADER_BYTES = 24;
const RECORD_HEADER_BYTES = 16;

/** Timestamp units per second, by magic number. */
const RESOLUTIONS = new Map([
  [0xa1b2c3d4, 1e6],
  [0xa1b23c4d, 1e9],
]);

export function isPcap(start: DataView): boolean {
  return RESOLUTIONS.has(start.getUint32(0, true)) || RESOLUTIONS.has(start.getUint32(0, false));
}

export class PcapFormat implements RecordFormat {
  readonly headerBytes = RECORD_HEADER_BYTES;
  private littleEndian = true;
  /** 0 until the file header has been read. */
  private unitsPerSecond = 0;
  private linkType = 0;

  constructor(private readonly sink: PacketSink) {}

  recordLength(view: DataView, offset: number): number {
    if (this.unitsPerSecond === 0) return FILE_HEADER_BYTES;
    return RECORD_HEADER_BYTES + view.getUint32(offset + 8, this.littleEndian);
  }

  readRecord(view: DataView, offset: number, length: number): void {
    if (this.unitsPerSecond === 0) {
      this.readFileHeader(view, offset);
      return;
    }
    const { sink, littleEndian } = this;
    const { packet } = sink;
    if (packet.view !== view) packet.view = view;
    packet.start = offset + RECORD_HEADER_BYTES;
    packet.end = offset + length;
    packet.wireBytes = view.getUint32(offset + 12, littleEndian);
    packet.linkType = this.linkType;
    packet.seconds =
      sink.sinceStart(view.getUint32(offset, littleEndian)) +
      view.getUint32(offset + 4, littleEndian) / this.unitsPerSecond;
    sink.accept();
  }

  private readFileHeader(view: DataView, offset: number): void {
    this.littleEndian = RESOLUTIONS.has(view.getUint32(offset, true));
    this.unitsPerSecond = RESOLUTIONS.get(view.getUint32(offset, this.littleEndian)) ?? 1e6;
    // The upper half says whether frames keep their FCS. We count by IP length, so that does not matter.
    this.linkType = view.getUint32(offset + 20, this.littleEndian) & 0xffff;
  }
}
