/** Zeek's conn.log, in TSV and JSON: https://docs.zeek.org/en/master/scripts/base/protocols/conn/main.zeek.html */
import { PROTOCOL, TCP_FLAG } from '../flows/protocols';
import type { FlowCollector } from '../summary/flow-collector';
import { readFlow, type FlowField } from '../summary/flow-record';
import { eachRow, findHeader, type TableSpec } from '../text/delimited';
import { RecordFields, type Fields, type Spellings } from '../text/fields';
import { eachJsonRecord } from '../text/json-records';
import { flowFormat } from './format';

type Name = FlowField | 'state' | 'history' | 'payload' | 'replyPayload';

const FIELDS: Spellings<Name> = {
  protocol: ['ip_proto', 'proto'],
  sourceAddress: ['id.orig_h', 'id_orig_h'],
  sourcePort: ['id.orig_p', 'id_orig_p'],
  destinationAddress: ['id.resp_h', 'id_resp_h'],
  destinationPort: ['id.resp_p', 'id_resp_p'],
  packets: ['orig_pkts'],
  bytes: ['orig_ip_bytes'],
  replyPackets: ['resp_pkts'],
  replyBytes: ['resp_ip_bytes'],
  start: ['ts'],
  duration: ['duration'],
  application: ['service'],
  state: ['conn_state'],
  history: ['history'],
  payload: ['orig_bytes'],
  replyPayload: ['resp_bytes'],
};

const TABLE: TableSpec<Name> = {
  spellings: FIELDS,
  required: ['start', 'sourceAddress', 'destinationAddress', 'protocol', 'bytes', 'replyBytes'],
};

/** The states in which Zeek saw no SYN, and those in which the connection ended. */
const WITHOUT_SYN = /^(OTH|SHR|RSTRH)$/;
const ENDED = /^(SF|REJ|RST|SH)/;
/** Zeek logs the connections inside these as well. */
const TUNNELS = /\b(vxlan|geneve|teredo|ayiya|gtpv1)\b/;

function tcpFlagsOf(fields: Fields<Name>): number {
  const state = fields.text('state');
  if (state === null) return 0;
  const hasSyn = fields.text('history')?.match(/[Ss]/) ?? !WITHOUT_SYN.test(state);
  return TCP_FLAG.ack | (hasSyn ? TCP_FLAG.syn : 0) | (ENDED.test(state) ? TCP_FLAG.fin : 0);
}

function take(fields: Fields<Name>, flows: FlowCollector): void {
  const record = readFlow(fields, { isCountOptional: true });
  const payload = fields.bytes('payload');
  record.sent = { packets: record.sent.packets ?? 0, bytes: record.sent.bytes ?? 0 };
  if (record.protocol === PROTOCOL.tcp) record.tcpFlags = tcpFlagsOf(fields);
  if (payload !== null) record.payloadBytes = payload + (fields.bytes('replyPayload') ?? 0);
  if (TUNNELS.test(fields.text('application') ?? '')) flows.leaveOutTunnel(record);
  else flows.add(record);
}

export const ZEEK = flowFormat({
  description: "Zeek's log",
  advice: 'Use conn.log.',
  kind: 'log',
  direction: 'two-way',
  bytesLayer: 'ip',
  matches: (file) =>
    /^#fields\W.*id\.orig_h|"(id[._])?orig_h"\s*:/m.test(file.head) || findHeader(file, TABLE) !== null,
  async read(file, flows) {
    if (findHeader(file, TABLE)) return eachRow(file, TABLE, (fields) => take(fields, flows));
    const fields = new RecordFields(file, FIELDS);
    // Other logs may share the stream, and only conn.log counts packets.
    return eachJsonRecord(file, (json) => {
      if ('orig_pkts' in json || 'orig_ip_bytes' in json) take(fields.of(json), flows);
    });
  },
});
