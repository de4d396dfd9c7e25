/** `tshark -q -z conv,tcp -z conv,udp`. From 10,000 bytes up it cuts sizes down to whole kB, MB or GB. */
import { PROTOCOL } from '../flows/protocols';
import { RecordFields, type Spellings } from '../text/fields';
import { IncompleteRecord } from '../text/text-file';
import { addConversation, CAPTURE_TABLE_TRAITS } from './capture-table';
import { readFlow, type FlowField } from './flow';
import { flowFormat } from './format';

const TITLE = /^\s*(\S+(?: \S+)?) Conversations\s*$/;
/** The other tables, such as IPv4 and Ethernet, hold the same packets again. */
const TABLES = new Map([
  ['TCP', PROTOCOL.tcp],
  ['UDP', PROTOCOL.udp],
]);

const size = (name: string): string => `(?<${name}>\\S+(?: ?(?:bytes?|[kMGT]i?B))?)`;
/** An IPv6 address has no brackets, so the port follows the last colon. */
const ROW = new RegExp(
  '^(?<A>\\S+):(?<portA>[^\\s:]+) <-> (?<B>\\S+):(?<portB>[^\\s:]+) ' +
    `(?<ReplyFrames>\\S+) ${size('ReplyBytes')} \\S+ ${size('SentBytes')} (?<Frames>\\S+) ${size('Bytes')} ` +
    '(?<Start>(?:\\d+[-/][\\d-]+ )?[-\\d.,:]+) (?<Duration>\\d+[.,]\\d+)$',
);
const MAX_ROW_LENGTH = 1000;

const FIELDS: Spellings<FlowField> = {
  sourceAddress: ['A'],
  sourcePort: ['portA'],
  destinationAddress: ['B'],
  destinationPort: ['portB'],
  packets: ['Frames'],
  bytes: ['Bytes'],
  replyPackets: ['ReplyFrames'],
  replyBytes: ['ReplyBytes'],
  start: ['Start'],
  duration: ['Duration'],
};

export const TSHARK_CONVERSATIONS = flowFormat({
  description: "tshark's conversation table",
  advice: 'Run tshark -n -q -z conv,tcp -z conv,udp -r FILE.',
  ...CAPTURE_TABLE_TRAITS,
  matches: ({ head, headLines }) => head.includes('Filter:') && headLines.some((line) => TITLE.test(line)),
  read(file, flows) {
    const fields = new RecordFields(file, FIELDS);
    let protocol: number | undefined;
    // A loop over a ring buffer's files prints the same tables again, while those of one capture differ in their filters.
    const timesPrinted = new Map<string, number>();
    let capture = 0;
    return file.eachLine((line) => {
      const title = TITLE.exec(line)?.[1];
      if (title !== undefined) protocol = TABLES.get(title);
      if (/^\s*Filter:/.test(line)) {
        const table = `${protocol} ${line.trim()}`;
        capture = timesPrinted.get(table) ?? 0;
        timesPrinted.set(table, capture + 1);
        return;
      }
      if (protocol === undefined || !line.includes('<->')) return;
      const groups = line.length <= MAX_ROW_LENGTH ? ROW.exec(line.trim().replace(/\s+/g, ' '))?.groups : undefined;
      if (!groups) throw new IncompleteRecord('This is not a whole conversation, as tshark prints one.');
      addConversation(flows, file, readFlow(fields.of(groups), { protocol }), capture);
    });
  },
});
