/** nfdump's text layouts: line, long, extended, biline, bilong, and nsel, which has bytes but no packets. */
import { InputError, quote } from '../../base/errors';
import { RecordFields, type Spellings } from '../text/fields';
import { IncompleteRecord } from '../text/text-file';
import { parseBytes, parsePackets, parseTime } from '../text/values';
import { readFlow, type FlowField } from './flow';
import type { FlowCollector } from './flow-collector';
import { flowFormat } from './format';
import { NFDUMP_TRAITS } from './nfdump';

const HEADER = /^\s*(Date (first seen|flow start)|Event time)\s/;
/** The titles of more than one word. */
const TITLES =
  /Date first seen|Date flow start|Date last seen|Event time|(?:X-)?(?:Src|Dst) IP Addr(?::Port)?|(?:In|Out) (?:Pkt|Byte)|\S+/g;
/** A date with its time, a duration with its days, a count with its prefix, or any other word. */
const CELLS = /\d{4}-\d\d-\d\d \S+|\d+d +\S+|[\d.]+ [MGT](?!\S)|\S+/g;
const ARROW = /^<?->$/;
/** What `nfdump -q -o line` leaves out. */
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

const FIELDS: Spellings<FlowField> = {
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

function recordOf(titles: readonly string[], line: string): Record<string, string | undefined> {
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

/** The footer shows whether rows are missing, and is the only witness where they lack times or packets. */
function readFooter(line: string, flows: FlowCollector, isTimeless: boolean): void {
  const [, bytes = '0', packets = '0'] = /^Summary:.*total bytes: ([^,]+), total packets: ([^,]+),/.exec(line) ?? [];
  flows.totals.footer.bytes += parseBytes(bytes);
  flows.totals.footer.packets += parsePackets(packets);
  const [, from, to] = /^Time window: (\d\S+ \S+) - (\d\S+ \S+)/.exec(line) ?? [];
  if (isTimeless && from && to) flows.totals.window.add({ startSeconds: parseTime(from), endSeconds: parseTime(to) });
}

export const NFDUMP_TEXT = flowFormat({
  ...NFDUMP_TRAITS,
  description: "nfdump's text",
  matches: ({ headLines }) => headLines.some((line) => HEADER.test(line) || BARE_ROW.test(line)),
  read(file, flows) {
    const fields = new RecordFields(file, FIELDS);
    let titles: string[] = LINE_TITLES;
    let isTimeless = true;
    return file.eachLine((line) => {
      const top = /^Top \d+ .*ordered by/.exec(line)?.[0];
      if (top) throw new InputError(`${quote(top)} lists only the largest flows. Export them all, without -s.`);
      if (HEADER.test(line)) {
        titles = line.match(TITLES) ?? [];
        if (titles.includes('Proto') && titles.includes('Src IP Addr:Port')) return;
        throw new InputError('These flows are aggregated, so they do not show sessions. Export them without -A.');
      } else if (/^\s*\d{4}-/.test(line)) {
        const record = readFlow(fields.of(recordOf(titles, line)));
        isTimeless &&= Number.isNaN(record.startSeconds);
        flows.add(record);
      } else readFooter(line.trim(), flows, isTimeless);
    });
  },
});
