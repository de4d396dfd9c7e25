/** What a flow summary says about one flow, or one direction of it, and how that is read from a record's fields. */
import type { ColumnRole } from '../../base/ambiguity';
import { classByPort, classIdOf, FLOW_CLASSES, HTTP_TEXT, PROTOCOL, TLS, type ClassName } from '../flows/protocols';
import type { Fields } from '../text/fields';
import { parsePort, parseProtocol, parseTcpFlags } from '../text/values';

/** `null` where the record does not say. */
export interface Counts {
  packets: number | null;
  bytes: number | null;
}

/** A flow, without its addresses and ports. */
export interface Flow {
  protocol: number;
  classId: number;
  isIpv6: boolean;
  sent: Counts;
  /** `null` where replies are not counted apart. */
  received: Counts | null;
  /** NaN where unknown. */
  startSeconds: number;
  endSeconds: number;
  /** The record gives only one time, which is used as both the start and the end. */
  lacksDuration?: boolean;
  /** When the record was written, where the source says so. */
  loggedSeconds?: number;
  /** The flags of all its packets together. 0 where unknown, since every TCP packet has some. */
  tcpFlags: number;
  /** One of `ENDING`, where the source says more than the flags do. */
  ending?: number;
  payloadBytes?: number;
  /** Where one record stands for several sessions. */
  sessions?: number;
  /** In how many of its two directions a SYN was seen. Sampling uses it to estimate the number of sessions. */
  synDirections?: number;
}

export interface FlowRecord extends Flow {
  source: string;
  destination: string;
  sourcePort: number;
  destinationPort: number;
  /** The router or interface that reported it, where a file may hold several. */
  exporter: string | null;
}

export type FlowField = ColumnRole | 'application' | 'exporter';

/** As Zeek, Suricata, PAN-OS and Wireshark name them. The first match wins. */
const APPLICATIONS: [RegExp, ClassName][] = [
  [/\b(g?quic|http3)\b/i, 'quic'],
  [/\b(tls|ssl|https)(v[\d.]+)?\b/i, 'tls'],
  [/\b(http2?|web-browsing)\b/i, 'http_text'],
  [/\b(m?dns|llmnr)\b/i, 'dns'],
  [/\bssh(v2)?\b/i, 'ssh'],
  [/\bsmtp\b/i, 'smtp'],
];

/** The class for an application's name, as a dissector logged it. Falls back on `byPort`. */
export function classByApplication(application: string | null, byPort: number): number {
  const name = application === null ? undefined : APPLICATIONS.find(([pattern]) => pattern.test(application))?.[1];
  const named = name === undefined ? -1 : classIdOf(name, FLOW_CLASSES[byPort]?.transport ?? 'other');
  // A firewall that decrypts TLS logs the HTTP inside it, but on the wire the flow is still TLS.
  return named < 0 || (named === HTTP_TEXT && byPort === TLS) ? byPort : named;
}

function timesOf(
  fields: Fields<FlowField>,
  { durationUnit = 1, secondsOf }: ReadOptions,
): Pick<Flow, 'startSeconds' | 'endSeconds' | 'lacksDuration'> {
  const duration = fields.duration('duration', durationUnit) ?? NaN;
  const start = fields.time('start', secondsOf) ?? NaN;
  const end = fields.time('end', secondsOf) ?? NaN;
  const startSeconds = Number.isNaN(start) ? end - (duration || 0) : start;
  // Where both are given and agree, the duration is used, as it often has more decimals than the end time.
  const isDurationBetter = Number.isNaN(end) || Math.abs(end - startSeconds - duration) <= 1;
  return {
    startSeconds,
    endSeconds: Math.max(startSeconds, isDurationBetter ? startSeconds + (duration || 0) : end),
    lacksDuration: Number.isNaN(duration) && Number.isNaN(end - start),
  };
}

interface ReadOptions {
  /** For a source without a protocol field. */
  protocol?: number;
  /** For a source that may leave its counts out. */
  isCountOptional?: boolean;
  /** Seconds in one of the duration field's units. */
  durationUnit?: number;
  /** For times that are bare numbers, and may not be epoch times or seconds. */
  secondsOf?: (bare: number) => number;
}

export function readFlow(fields: Fields<FlowField>, options: ReadOptions = {}): FlowRecord {
  const protocol = fields.need('protocol', fields.read('protocol', parseProtocol) ?? options.protocol ?? null);
  // Other protocols have no ports. Those fields are empty, or hold ICMP's type and code.
  const hasPorts = protocol === PROTOCOL.tcp || protocol === PROTOCOL.udp;
  const sourcePort = (hasPorts && fields.read('sourcePort', parsePort)) || 0;
  const destinationPort = (hasPorts && fields.read('destinationPort', parsePort)) || 0;
  const source = fields.need('sourceAddress', fields.text('sourceAddress'));
  const bytes = fields.bytes('bytes');
  const received = { packets: fields.packets('replyPackets'), bytes: fields.bytes('replyBytes') };
  const { startSeconds, endSeconds, lacksDuration } = timesOf(fields, options);
  return {
    protocol,
    classId: classByApplication(fields.text('application'), classByPort(protocol, sourcePort, destinationPort)),
    isIpv6: source.includes(':'),
    source,
    destination: fields.need('destinationAddress', fields.text('destinationAddress')),
    sourcePort,
    destinationPort,
    sent: { packets: fields.packets('packets'), bytes: options.isCountOptional ? bytes : fields.need('bytes', bytes) },
    received: received.packets === null && received.bytes === null ? null : received,
    startSeconds,
    endSeconds,
    lacksDuration,
    tcpFlags: (protocol === PROTOCOL.tcp && fields.read('tcpFlags', parseTcpFlags)) || 0,
    exporter: fields.text('exporter'),
  };
}

/** Both directions together. */
export function totalOf({ sent, received }: Flow, field: keyof Counts): number | null {
  const own = sent[field];
  return own === null ? null : own + (received?.[field] ?? 0);
}

/** For a record whose `sent` was read from columns that count both directions: leaves only one direction in it. */
export function subtractReplies(record: FlowRecord): FlowRecord {
  const { sent, received } = record;
  for (const field of ['packets', 'bytes'] as const) {
    const total = sent[field];
    if (!received || total === null) continue;
    received[field] = Math.min(total, received[field] ?? 0);
    sent[field] = total - received[field];
  }
  return record;
}
