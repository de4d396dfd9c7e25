/** AWS VPC flow logs: https://docs.aws.amazon.com/vpc/latest/userguide/flow-log-records.html */
import { PROTOCOL, TCP_FLAG } from '../flows/protocols';
import { readFlow, type FlowField } from '../summary/flow-record';
import { cellsOf, DELIMITERS, eachRow, findHeader, type Header, type TableSpec } from '../text/delimited';
import type { TextFile } from '../text/text-file';
import { flowFormat } from './format';

type Name = FlowField | 'status';

const TABLE: TableSpec<Name> = {
  spellings: {
    protocol: ['protocol'],
    sourceAddress: ['srcaddr', 'pkt-srcaddr'],
    sourcePort: ['srcport'],
    destinationAddress: ['dstaddr', 'pkt-dstaddr'],
    destinationPort: ['dstport'],
    packets: ['packets'],
    bytes: ['bytes'],
    start: ['start'],
    end: ['end'],
    tcpFlags: ['tcp-flags'],
    exporter: ['interface-id'],
    status: ['log-status'],
  },
  required: ['bytes', 'protocol', 'sourceAddress', 'destinationAddress', 'start', 'end'],
};

const DEFAULT_FORMAT =
  'version account-id interface-id srcaddr dstaddr srcport dstport protocol packets bytes start end action log-status';

const SKIPPED = {
  code: 'missing-records',
  message: 'AWS skipped some records (SKIPDATA), so the real load is higher.',
};

/** The default format has no header in CloudWatch, whose exports put a timestamp in front. */
function defaultHeader({ headLines }: TextFile): Header | null {
  const columns = DEFAULT_FORMAT.split(' ');
  for (const [index, line] of headLines.entries()) {
    for (const delimiter of /\b(OK|NODATA|SKIPDATA)\W*$/.test(line) ? DELIMITERS : []) {
      const cells = cellsOf(line, delimiter);
      const prefix = cells.slice(0, -columns.length).map((_, at) => `prefix ${at}`);
      const isDefault = cells.at(-columns.length) === '2' && cells.at(2 - columns.length)?.startsWith('eni-');
      if (isDefault) return { row: index, delimiter, cells: [...prefix, ...columns] };
    }
  }
  return null;
}

export const AWS_VPC = flowFormat({
  description: 'an AWS VPC flow log',
  kind: 'interval',
  direction: 'one-way',
  bytesLayer: 'ip',
  matches: (file) => (findHeader(file, TABLE) ?? defaultHeader(file)) !== null,
  read: (file, flows) =>
    eachRow(file, { ...TABLE, header: findHeader(file, TABLE) ?? defaultHeader(file) }, (fields) => {
      const hasNoTraffic = fields.text('bytes') === null && fields.text('sourceAddress') === null;
      if (hasNoTraffic || /^(NO|SKIP)DATA$/.test(fields.text('status') ?? '')) {
        if (fields.text('status') === 'SKIPDATA') flows.warnings.add(SKIPPED);
        return;
      }
      const record = readFlow(fields);
      // AWS does not log ACK, so 0 means a connection in progress. To us, 0 would mean unknown flags.
      if (record.protocol === PROTOCOL.tcp && fields.text('tcpFlags') !== null) record.tcpFlags |= TCP_FLAG.ack;
      flows.add(record);
    }),
});
