/** What Wireshark's and tshark's conversation tables have in common. */
import type { TextFile } from '../text/text-file';
import { withoutReplies, type FlowRecord } from './flow';
import type { FlowCollector } from './flow-collector';
import { IN_SEQUENCE, isRelative } from './sequence';
import { isOpenedByWireshark } from './udp-tunnels';

export const CAPTURE_TABLE_TRAITS = { kind: 'capture', direction: 'two-way', bytesLayer: 'frame' } as const;

/**
 * @param totals With both directions in `sent`.
 * @param table Which of the file's captures its table is of.
 */
export function addConversation(flows: FlowCollector, file: TextFile, totals: FlowRecord, table = 0): void {
  const record = withoutReplies(totals);
  if (isRelative(file, record.endSeconds)) {
    const offset = flows.sequence.offsetOf(file, table, record);
    record.startSeconds += offset;
    record.endSeconds += offset;
  }
  if (flows.sequence.isUsed) flows.warnings.add(IN_SEQUENCE);
  if (isOpenedByWireshark(record)) flows.leaveOutTunnel(record);
  else flows.add(record);
}
