/** FortiGate traffic logs, as key=value pairs: Fortinet's "FortiOS Log Message Reference". */
import { InputError } from '../../base/errors';
import { formatNumber } from '../../base/format';
import { LIMITS } from '../../base/limits';
import { FlowKey } from '../flows/flow-key';
import { PROTOCOL } from '../flows/protocols';
import { ENDING } from '../flows/session';
import type { Span } from '../flows/timeline';
import { FlowCollector } from '../summary/flow-collector';
import { readFlow, totalOf, type Counts, type Flow, type FlowField, type FlowRecord } from '../summary/flow-record';
import { RecordFields, type Fields, type Spellings } from '../text/fields';
import { noTraffic, type SummaryFormat } from './format';

const DESCRIPTION = 'a FortiGate log';

const FIELDS: Spellings<FlowField> = {
  protocol: ['proto'],
  sourceAddress: ['srcip'],
  sourcePort: ['srcport'],
  destinationAddress: ['dstip'],
  destinationPort: ['dstport'],
  packets: ['sentpkt'],
  bytes: ['sentbyte'],
  replyPackets: ['rcvdpkt'],
  replyBytes: ['rcvdbyte'],
  end: ['eventtime', 'date and time'],
  duration: ['duration'],
};

/** Pairs stand between spaces, or in CSV between commas, where a pair may be in quotes as a whole. */
const PAIR = /(?<!\w)(\w+)=(?:""([^"]+)""|"((?:[^"\\]|\\.)*)"|([^\s,;"]*))/g;

type Pairs = Record<string, string | undefined>;

function pairsOf(line: string): Pairs {
  const pairs: Pairs = {};
  for (const [, key = '', doubled, quoted, bare] of line.matchAll(PAIR)) pairs[key] ??= doubled ?? quoted ?? bare;
  pairs['date and time'] = pairs.date && pairs.time && `${pairs.date} ${pairs.time}`;
  return pairs;
}

function recordOf(pairs: Pairs, fields: Fields<FlowField>): FlowRecord {
  const record = readFlow(fields, { isCountOptional: true });
  // A denied session counts nothing.
  record.sent = { packets: record.sent.packets ?? (record.sent.bytes ? null : 0), bytes: record.sent.bytes ?? 0 };
  record.loggedSeconds = record.endSeconds;
  record.ending = pairs.action === 'timeout' ? ENDING.timedOut : ENDING.closed;
  return record;
}

/** A session that lasts this long gets an interim record every two minutes, under log id 20, with its totals so far. */
const INTERIM_SECONDS = 120;

function isInterim({ logid = '', action }: Pairs, { protocol }: Flow): boolean {
  return logid.endsWith('000020') || (action === 'accept' && protocol === PROTOCOL.tcp);
}

/** Cuts a flow down to its part within the log's time. Interim records cover every open session, however old. */
function withinLog(flow: Flow, { fromSeconds }: Span): Flow {
  const share = (flow.endSeconds - fromSeconds) / (flow.endSeconds - flow.startSeconds);
  if (!(share > 0 && share < 1)) return flow;
  const part = ({ packets, bytes }: Counts): Counts => ({
    packets: packets && packets * share,
    bytes: bytes && bytes * share,
  });
  return { ...flow, startSeconds: fromSeconds, sent: part(flow.sent), received: flow.received && part(flow.received) };
}

/** Keeps the fullest record of each session that may have interim records, in whichever order they come. */
class LongSessions {
  readonly flows = new Map<string, Flow>();
  hasInterims = false;
  private readonly key = new FlowKey();

  /** Returns whether the record was taken. */
  offer(pairs: Pairs, record: FlowRecord): boolean {
    const { source, destination, sourcePort, destinationPort, exporter: _, ...flow } = record;
    const { key, flows } = this;
    key.setText(flow.protocol, source, destination, sourcePort, destinationPort);
    const id = [Number(pairs.sessionid), key.kind, key.ports, key.first, key.second].join();
    const held = flows.get(id);
    const interim = isInterim(pairs, flow);
    if (pairs.sessionid === undefined || !(held || interim || flow.endSeconds - flow.startSeconds >= INTERIM_SECONDS))
      return false;
    this.hasInterims ||= interim;
    const gain = (totalOf(flow, 'bytes') ?? 0) - (held ? (totalOf(held, 'bytes') ?? 0) : -1);
    if (gain > 0 || (gain === 0 && !interim)) flows.set(id, interim ? { ...flow, ending: ENDING.open } : flow);
    if (flows.size <= LIMITS.longSessions) return true;
    throw new InputError(
      `The log has more than ${formatNumber(LIMITS.longSessions)} long sessions. Export a shorter time.`,
    );
  }

  /** The key of the session with this id in `flows`. It is valid until the next call. */
  keyOf(id: string): FlowKey {
    const [, kind = 0, ports = 0, first = 0, second = 0] = id.split(',').map(Number);
    return Object.assign(this.key, { kind, ports, first, second });
  }
}

export const FORTIGATE: SummaryFormat = {
  description: DESCRIPTION,
  matches: ({ head }) => /\btype="*(traffic|event|utm)\b/.test(head) && /\b(logid|sentbyte)=/.test(head),
  open(settings) {
    const flows = new FlowCollector(
      { description: DESCRIPTION, kind: 'log', direction: 'two-way', bytesLayer: 'ip' },
      settings,
    );
    const long = new LongSessions();
    return {
      read(file) {
        const fields = new RecordFields(file, FIELDS);
        return file.eachLine((line) => {
          const pairs = line.includes('traffic') ? pairsOf(line) : {};
          // These actions note a session's start, or a failure in one that is logged anyway.
          if (pairs.type !== 'traffic' || /^(start|dns|ip-conn)$/.test(pairs.action ?? '')) return;
          // These repeat a session's bytes, one request at a time.
          if (pairs.subtype === 'http-transaction') return;
          fields.of(pairs);
          if (file.mayBeCutShort && pairs.action !== 'deny') fields.need('replyBytes', fields.text('replyBytes'));
          const record = recordOf(pairs, fields);
          if (long.offer(pairs, record)) flows.totals.window.add(record);
          else flows.add(record);
        });
      },
      finish(name) {
        const span = flows.totals.window.span();
        for (const [id, flow] of long.flows) {
          flows.totals.count(flow);
          flows.addSession(long.hasInterims ? withinLog(flow, span) : flow, long.keyOf(id));
        }
        if (flows.totals.records === 0)
          throw noTraffic(DESCRIPTION, 'Export the forward traffic log, with all sessions logged.');
        return flows.finish(name);
      },
    };
  },
};
