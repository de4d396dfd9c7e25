/** Finds the records that a summary holds twice, as exports that overlap do. */
import { FlowKey, hashText, mixHash } from '../flows/flow-key';
import { PastFlows } from '../flows/past-flows';
import { totalOf, type FlowRecord } from './flow';

export class RepeatFinder {
  private readonly seen = new PastFlows();
  private readonly key = new FlowKey();

  /** Lone packets, and flows without ports or times, may be alike by chance. */
  isRepeat(record: FlowRecord): boolean {
    const { source, destination, sourcePort, destinationPort, startSeconds, endSeconds } = record;
    const bytes = totalOf(record, 'bytes') ?? 0;
    if (sourcePort === 0 || Number.isNaN(startSeconds) || (totalOf(record, 'packets') ?? 0) < 2) return false;
    const { key, seen } = this;
    key.setText(record.protocol, source, destination, sourcePort, destinationPort);
    // Another exporter's record is for the pairing to judge, or each could drop the one that the other kept.
    const reporter = hashText(record.exporter ?? '') + key.direction;
    key.kind = mixHash(mixHash(mixHash(reporter, (startSeconds * 1000) | 0), (endSeconds * 1000) | 0), bytes | 0);
    if (seen.has(key)) return true;
    seen.add(key);
    return false;
  }
}
