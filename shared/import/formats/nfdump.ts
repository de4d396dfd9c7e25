/** nfdump's CSV, JSON and text output: https://github.com/phaag/nfdump */
import { InputError, quote } from '../../base/errors';
import type { FlowCollector } from '../summary/flow-collector';
import { readFlow, type Counts, type FlowField, type FlowRecord } from '../summary/flow-record';
import { eachRow, findHeader, type TableSpec } from '../text/delimited';
import { RecordFields, type Spellings } from '../text/fields';
import { eachJsonRecord } from '../text/json-records';
import { IncompleteRecord } from '../text/text-file';
import { parseBytes, parsePackets, parseTime } from '../text/values';
import { flowFormat } from './format';

const TRAITS = { kind: 'log', direction: 'one-way', bytesLayer: 'ip' } as const;

const CSV_TABLE: TableSpec<FlowField> = {
  spellings: {
    protocol: ['pr', 'proto'],
    sourceAddress: ['sa', 'srcAddr'],
    sourcePort: ['sp', 'srcPort'],
    destinationAddress: ['da', 'dstAddr'],
    destinationPort: ['dp', 'dstPort'],
    packets: ['ipkt', 'packets', 'inPackets'],
    bytes: ['ibyt', 'bytes', 'inBytes'],
    replyPackets: ['opkt', 'outPackets'],
    replyBytes: ['obyt', 'outBytes'],
    start: ['ts', 'firstSeen'],
    end: ['te', 'lastSeen'],
    duration: ['td', 'duration'],
    tcpFlags: ['flg', 'flags'],
    exporter: ['ra', 'routerIP'],
  },
  required: ['bytes', 'start', 'protocol', 'sourceAddress', 'destinationAddress'],
};

/** The footer is "Summary", a header of its own, and one row of six totals, of which the second is bytes. */
function csvFooterReader(flows: FlowCollector): (line: string) => boolean {
  let isTotalsNext = false;
  return (line) => {
    const isTotals = isTotalsNext;
    if (isTotals) flows.totals.footer.bytes += Number(/^\d+,(\d+),\d+,/.exec(line)?.[1] ?? 0);
    isTotalsNext = line.includes('avg_bps');
    return isTotals || isTotalsNext || /^\W*(Summary|No match)/i.test(line);
  };
}

/** In its older and its newer layout. */
export const NFDUMP_CSV = flowFormat({
  ...TRAITS,
  description: "nfdump's CSV",
  matches: (file) => findHeader(file, CSV_TABLE) !== null,
  read: (file, flows) =>
    eachRow(file, { ...CSV_TABLE, isIgnoredLine: csvFooterReader(flows) }, (fields) => flows.add(readFlow(fields))),
});

const JSON_FIELDS: Spellings<FlowField> = {
  protocol: ['proto'],
  sourceAddress: ['src4_addr', 'src6_addr'],
  sourcePort: ['src_port'],
  destinationAddress: ['dst4_addr', 'dst6_addr'],
  destinationPort: ['dst_port'],
  packets: ['in_packets'],
  bytes: ['in_bytes'],
  replyPackets: ['out_packets'],
  replyBytes: ['out_bytes'],
  start: ['first', 't_first'],
  end: ['last', 't_last'],
  tcpFlags: ['tcp_flags'],
  exporter: ['ip4_router', 'ip6_router'],
};

/** nfdump's collector multiplies the counts of a sampled record by its rate. This undoes that. */
function unscaled(record: FlowRecord, samplingRate: number): FlowRecord {
  const divided = ({ packets, bytes }: Counts): Counts => ({
    packets: packets && packets / samplingRate,
    bytes: bytes && bytes / samplingRate,
  });
  return { ...record, sent: divided(record.sent), received: record.received && divided(record.received) };
}

const UNSTATED_SAMPLING = {
  code: 'sampled',
  message:
    'These flows were sampled. Their packets and bytes are already scaled up, but most short sessions are missing, so ' +
    'the real load is higher. Give the sampling rate (--sampling-rate) to have them estimated.',
};

export const NFDUMP_JSON = flowFormat({
  ...TRAITS,
  description: "nfdump's JSON",
  matches: ({ head }) => /"(export_sysid|src[46]_addr)"\s*:/.test(head),
  read(file, flows) {
    const fields = new RecordFields(file, JSON_FIELDS);
    const { samplingRate } = flows.settings;
    return eachJsonRecord(file, (json) => {
      // NAT and firewall events may count nothing.
      if (json.in_bytes === undefined && json.type !== 'FLOW') return;
      const record = readFlow(fields.of(json));
      const isScaled = Number(json.sampled) > 0;
      if (isScaled && samplingRate === 1) flows.warnings.add(UNSTATED_SAMPLING);
      flows.add(record, isScaled ? unscaled(record, samplingRate) : record);
    });
  },
});

const TEXT_HEADER = /^\s*(Date (first seen|flow start)|Event time)\s/;
/** Splits a header into titles, some of which have several words. */
const TITLES =
  /Date first seen|Date flow start|Date last seen|Event time|(?:X-)?(?:Src|Dst) IP Addr(?::Port)?|(?:In|Out) (?:Pkt|Byte)|\S+/g;
/** A date with its time, a duration with its days, a count with its prefix, or any other word. */
const CELLS = /\d{4}-\d\d-\d\d \S+|\d+d +\S+|[\d.]+ [MGT](?!\S)|\S+/g;
const ARROW = /^<?->$/;
/** The header that `nfdump -q -o line` leaves out. */
const LINE_TITLES = [
  'Date first seen',
  'Duration',
  'Proto',
  'Src IP Addr:Port',
  'Dst IP Addr:Port',
  'Packets',
  'Bytes',
  'Flows',
];
const BARE_ROW = /^\d{4}-\d\d-\d\d \S+ +\S+ +\S+ +\S+ +-> +\S+ +\S/;

const TEXT_FIELDS: Spellings<FlowField> = {
  protocol: ['Proto'],
  sourceAddress: ['Src IP Addr'],
  sourcePort: ['Src Port'],
  destinationAddress: ['Dst IP Addr'],
  destinationPort: ['Dst Port'],
  packets: ['Packets', 'In Pkt'],
  bytes: ['Bytes', 'In Byte'],
  replyPackets: ['Out Pkt'],
  replyBytes: ['Out Byte'],
  start: ['Date first seen', 'Date flow start', 'Event time'],
  end: ['Date last seen'],
  duration: ['Duration'],
  tcpFlags: ['Flags'],
};

/** The port follows a colon after IPv4 and a dot after IPv6. ICMP has its type and code there. */
const ENDPOINT = /^([\d.]+):(.*)$|^(.*:[\da-f]*(?:\.\.[\da-f]*)?)\.(\d+)(?:\.\d+)?$|^(.*)\.(\d+)$/i;

function textRecordOf(titles: readonly string[], line: string): Record<string, string | undefined> {
  const cells = (line.match(CELLS) ?? []).filter((cell) => !ARROW.test(cell));
  if (cells.length !== titles.length) {
    throw new IncompleteRecord(
      `This row has ${cells.length} values for ${titles.length} columns. Use "nfdump -o csv".`,
    );
  }
  const record: Record<string, string | undefined> = Object.fromEntries(titles.map((title, at) => [title, cells[at]]));
  for (const end of ['Src', 'Dst']) {
    const [address, port] =
      ENDPOINT.exec(record[`${end} IP Addr:Port`] ?? '')
        ?.slice(1)
        .filter(Boolean) ?? [];
    record[`${end} IP Addr`] = address;
    record[`${end} Port`] = port;
  }
  // Records without an event have no event time.
  if (/^19(70-01-01|69-12-31)/.test(record['Event time'] ?? '')) record['Event time'] = undefined;
  return record;
}

/** The footer shows whether rows are missing, and gives the times or packets where the rows have none. */
function readTextFooter(line: string, flows: FlowCollector, isTimeless: boolean): void {
  const [, bytes = '0', packets = '0'] = /^Summary:.*total bytes: ([^,]+), total packets: ([^,]+),/.exec(line) ?? [];
  flows.totals.footer.bytes += parseBytes(bytes);
  flows.totals.footer.packets += parsePackets(packets);
  const [, from, to] = /^Time window: (\d\S+ \S+) - (\d\S+ \S+)/.exec(line) ?? [];
  if (isTimeless && from && to) flows.totals.window.add({ startSeconds: parseTime(from), endSeconds: parseTime(to) });
}

/** The layouts line, long, extended, biline, bilong, and nsel, which has bytes but no packets. */
export const NFDUMP_TEXT = flowFormat({
  ...TRAITS,
  description: "nfdump's text",
  matches: ({ headLines }) => headLines.some((line) => TEXT_HEADER.test(line) || BARE_ROW.test(line)),
  read(file, flows) {
    const fields = new RecordFields(file, TEXT_FIELDS);
    let titles: string[] = LINE_TITLES;
    let isTimeless = true;
    return file.eachLine((line) => {
      const top = /^Top \d+ .*ordered by/.exec(line)?.[0];
      if (top) throw new InputError(`${quote(top)} lists only the largest flows. Export them all, without -s.`);
      if (TEXT_HEADER.test(line)) {
        titles = line.match(TITLES) ?? [];
        if (titles.includes('Proto') && titles.includes('Src IP Addr:Port')) return;
        throw new InputError('These flows are aggregated, so they do not show sessions. Export them without -A.');
      } else if (/^\s*\d{4}-/.test(line)) {
        const record = readFlow(fields.of(textRecordOf(titles, line)));
        isTimeless &&= Number.isNaN(record.startSeconds);
        flows.add(record);
      } else readTextFooter(line.trim(), flows, isTimeless);
    });
  },
});
