/** `tshark -T fields -E header=y`, one row for each packet. */
import { InputError } from '../../base/errors';
import { when } from '../../base/notice';
import type { Observed } from '../../traffic/profile';
import { PROTOCOL, TCP_FLAG } from '../flows/protocols';
import { PacketRows, type IpRow } from '../summary/packet-rows';
import { eachRow, findHeader, type RowFields, type TableSpec } from '../text/delimited';
import { parseBytes, parsePort, parseProtocol, parseTcpFlags } from '../text/values';
import { noTraffic, type SummaryFormat } from './format';

const DESCRIPTION = "tshark's field table";

const SPELLINGS = {
  length: ['frame.len'],
  time: ['frame.time_epoch', 'frame.time_relative'],
  source: ['ip.src'],
  destination: ['ip.dst'],
  source6: ['ipv6.src'],
  destination6: ['ipv6.dst'],
  protocol: ['ip.proto'],
  protocol6: ['ipv6.nxt'],
  ipBytes: ['ip.len'],
  tcpSource: ['tcp.srcport'],
  tcpDestination: ['tcp.dstport'],
  udpSource: ['udp.srcport'],
  udpDestination: ['udp.dstport'],
  flags: ['tcp.flags'],
  syn: ['tcp.flags.syn'],
  ack: ['tcp.flags.ack'],
  payload: ['tcp.len'],
  sequence: ['tcp.seq_raw', 'tcp.stream'],
  application: ['_ws.col.Protocol'],
};
type Name = keyof typeof SPELLINGS;

const TABLE: TableSpec<Name> = {
  spellings: SPELLINGS,
  required: ['length'],
  remedy: 'A field with several values splits its cell: add -E quote=d or -E occurrence=f to the tshark command.',
};

/** `ipv6.nxt` may name an extension header, or an IPv4 packet inside, and not the transport. */
const IPV6_EXTENSIONS = new Set([0, 43, 44, 60]);
const IPV4_IN_IPV6 = 4;

/** A tunnel or an ICMP error gives a field several values, of which the first is the outermost. */
function outermost<T>(fields: RowFields<Name>, name: Name, parse: (text: string) => T): T | null {
  return fields.read(name, (text) => parse(text.split(',', 1)[0] ?? ''));
}

/** "1,448" is one number grouped by a spreadsheet, not two layers: no outer port or length is that small. */
function outermostNumber(fields: RowFields<Name>, name: Name, parse: (text: string) => number): number | null {
  return /^[1-9]\d?,\d{3}$/.test(fields.text(name) ?? '') ? fields.read(name, parse) : outermost(fields, name, parse);
}

function portsOf(fields: RowFields<Name>, transport: 'tcp' | 'udp'): IpRow['ports'] {
  const source = outermostNumber(fields, `${transport}Source`, parsePort);
  const destination = outermostNumber(fields, `${transport}Destination`, parsePort);
  return source === null || destination === null ? null : [source, destination];
}

function protocolOf(fields: RowFields<Name>, isIpv6: boolean): number {
  const stated = outermost(fields, isIpv6 ? 'protocol6' : 'protocol', parseProtocol);
  if (stated !== null && !(isIpv6 && IPV6_EXTENSIONS.has(stated))) return stated;
  if (fields.text('application')?.startsWith('ICMP')) return isIpv6 ? PROTOCOL.icmpv6 : PROTOCOL.icmp;
  if (fields.text('udpSource') !== null) return PROTOCOL.udp;
  return fields.text('tcpSource') === null ? PROTOCOL.reserved : PROTOCOL.tcp;
}

function flagsOf(fields: RowFields<Name>): number | null {
  if (fields.has('flags') || !fields.has('syn') || !fields.has('ack')) return outermost(fields, 'flags', parseTcpFlags);
  const bit = (name: 'syn' | 'ack'): number => (/^(1|true)/i.test(fields.text(name) ?? '') ? TCP_FLAG[name] : 0);
  return bit('syn') | bit('ack');
}

function ipRowOf(fields: RowFields<Name>): IpRow | null {
  const isIpv6 = fields.text('source') === null || outermost(fields, 'protocol6', parseProtocol) === IPV4_IN_IPV6;
  const source = outermost(fields, isIpv6 ? 'source6' : 'source', String);
  const protocol = protocolOf(fields, isIpv6);
  const isTcp = protocol === PROTOCOL.tcp;
  const ports = isTcp || protocol === PROTOCOL.udp ? portsOf(fields, isTcp ? 'tcp' : 'udp') : null;
  // A table without IPv6 addresses still shows those packets' ports.
  if (source === null && ports === null) return null;
  return {
    protocol,
    source: source ?? '::',
    destination: outermost(fields, isIpv6 ? 'destination6' : 'destination', String) ?? '::',
    ports,
    ipBytes: isIpv6 ? null : (ports ? outermostNumber : outermost)(fields, 'ipBytes', parseBytes),
    payloadBytes: isTcp ? outermostNumber(fields, 'payload', parseBytes) : null,
    tcpFlags: isTcp ? flagsOf(fields) : null,
    tcpSequence: outermost(fields, 'sequence', Number) ?? 0,
    application: fields.text('application'),
  };
}

function requireFields(fields: RowFields<Name>): void {
  const has = (...names: Name[]): boolean => names.every((name) => fields.has(name));
  const hasAddresses = has('source', 'destination') || has('source6', 'destination6');
  if (hasAddresses && (has('tcpSource', 'tcpDestination') || has('udpSource', 'udpDestination'))) return;
  throw new InputError(
    'Sessions need addresses and ports. Add -e ip.src -e ip.dst -e tcp.srcport -e tcp.dstport -e udp.srcport -e udp.dstport.',
  );
}

/** The transport that this packet may belong to, if the table has no port columns for it. */
function transportWithoutPorts(fields: RowFields<Name>, { protocol, ports }: IpRow): 'tcp' | 'udp' | undefined {
  if (ports) return undefined;
  return (['tcp', 'udp'] as const).find(
    (transport) =>
      (protocol === PROTOCOL[transport] || protocol === PROTOCOL.reserved) &&
      !(fields.has(`${transport}Source`) && fields.has(`${transport}Destination`)),
  );
}

export const TSHARK_FIELDS: SummaryFormat = {
  description: DESCRIPTION,
  matches: (file) => /frame[._]len/i.test(file.head) && findHeader(file, TABLE) !== null,
  open(settings) {
    const rows = new PacketRows(settings);
    let portless: 'tcp' | 'udp' | undefined;
    return {
      read: (file) =>
        eachRow(file, TABLE, (fields) => {
          if (rows.packets === 0) requireFields(fields);
          const ip = ipRowOf(fields);
          if (ip) portless ??= transportWithoutPorts(fields, ip);
          rows.add(fields, fields.time('time') ?? NaN, fields.need('length', fields.bytes('length')), ip);
        }),
      finish(name) {
        if (rows.packets === 0) throw noTraffic(DESCRIPTION);
        const unknown: (keyof Observed)[] = [
          ...(rows.assumed.has('firstPackets') ? (['tcpSynPackets', 'tcpFirstPackets'] as const) : []),
          ...(rows.assumed.has('payloadBytes') ? (['tcpZeroPayloadPackets'] as const) : []),
          ...(portless ? ([`${portless}Flows`, `${portless}FirstPackets`] as const) : []),
        ];
        const profile = rows.finish(name, DESCRIPTION, unknown);
        const noPorts = when(
          portless,
          'no-ports',
          `Some packets have no ports in this table, so their sessions are unknown and the real load is higher. Add -e ${portless}.srcport -e ${portless}.dstport.`,
        );
        return { ...profile, warnings: [...noPorts, ...profile.warnings] };
      },
    };
  },
};
