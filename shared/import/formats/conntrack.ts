/** Linux's session table, from `conntrack -L` or /proc/net/nf_conntrack, and the ended sessions of `conntrack -E`. */
import { PROTOCOL } from '../flows/protocols';
import { ENDING } from '../flows/session';
import type { FlowCollector } from '../summary/flow-collector';
import { readFlow, type FlowField } from '../summary/flow-record';
import { RecordFields, type Spellings } from '../text/fields';
import type { TextFile } from '../text/text-file';
import { flowFormat } from './format';

/** The keys come twice: for the original direction, and then for the reply. */
const FIELDS: Spellings<FlowField | 'replySource'> = {
  protocol: ['protocol'],
  sourceAddress: ['src'],
  sourcePort: ['sport'],
  destinationAddress: ['dst'],
  destinationPort: ['dport'],
  packets: ['packets'],
  bytes: ['bytes'],
  replyPackets: ['reply packets'],
  replyBytes: ['reply bytes'],
  replySource: ['reply src'],
  end: ['time'],
  duration: ['delta-time'],
};

/** The protocol's name and number, the seconds left, and TCP's state. */
const ENTRY = /(?:^|\s)[a-z\d]+\s+(\d+) (?:\d+ )?(?:([A-Z_\d]+) )?src=\S+ dst=/;
/** Some versions pad the microseconds with spaces behind them. */
const TIMESTAMP = /^\s*\[(\d+\.\d+) *\]/m;
const EVENT = /\[(NEW|UPDATE|DESTROY)\]/;
const ENDED = /WAIT|CLOSE|LAST_ACK/;

const SNAPSHOT = {
  code: 'snapshot',
  message:
    'A session table is a snapshot. It gives no rates, it holds long sessions more often than they occur, and it counts ' +
    'each only so far. Enter the peak rate as the demand, or record "conntrack -E -e DESTROY -o timestamp" instead.',
};

const NO_COUNTERS = {
  code: 'no-byte-counts',
  message:
    "The entries count no bytes, so each is taken to be as large as an office's usual flow of its class. " +
    'For real sizes, set net.netfilter.nf_conntrack_acct=1 and list the table again later.',
};

function read(file: TextFile, flows: FlowCollector): Promise<void> {
  const fields = new RecordFields(file, FIELDS);
  return file.eachLine((line, row) => {
    const [, protocol, state = ''] = ENTRY.exec(line) ?? [];
    const event = EVENT.exec(line)?.[1];
    if (protocol === undefined && !/conntrack v\d/.test(line)) file.skip(row);
    if (protocol === undefined || (event !== undefined && event !== 'DESTROY')) return;
    const pairs: Record<string, string | undefined> = { protocol, time: TIMESTAMP.exec(line)?.[1] };
    for (const [, key = '', value] of line.matchAll(/(?<!\S)([a-z-]+)=(\S*)/g))
      pairs[key in pairs ? `reply ${key}` : key] = value;
    // A table's entries have an age but no time, so they all end at 0.
    if (pairs['delta-time'] !== undefined) pairs.time ??= '0';
    fields.of(pairs).need('replySource', fields.text('replySource'));
    if (pairs.bytes !== undefined) fields.need('replyBytes', fields.text('replyBytes'));

    const record = readFlow(fields, { isCountOptional: true });
    if (record.protocol === PROTOCOL.tcp) record.ending = event || ENDED.test(state) ? ENDING.closed : ENDING.open;
    record.loggedSeconds = record.endSeconds;
    if (record.sent.bytes === null) flows.warnings.add(NO_COUNTERS);
    if (!event) flows.warnings.add(SNAPSHOT);
    flows.add(record);
  });
}

const hasEntries = ({ headLines }: TextFile): boolean => headLines.some((line) => ENTRY.test(line));
const TRAITS = { direction: 'two-way', bytesLayer: 'ip', read } as const;

export const CONNTRACK_EVENTS = flowFormat({
  ...TRAITS,
  description: 'a conntrack event log',
  advice: 'Only DESTROY events count packets, so record for longer.',
  kind: 'log',
  matches: (file) => hasEntries(file) && TIMESTAMP.test(file.head),
});

export const CONNTRACK_TABLE = flowFormat({
  ...TRAITS,
  description: 'a conntrack table',
  kind: 'snapshot',
  matches: hasEntries,
});
