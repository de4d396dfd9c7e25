/** Wireshark's Statistics > Conversations, copied as CSV. Its TCP and UDP tabs have the same header. */
import { InputError } from '../../base/errors';
import type { Notice } from '../../base/schema';
import { PROTOCOL } from '../flows/protocols';
import { eachRow, findHeader, type TableSpec } from '../text/delimited';
import { addConversation, CAPTURE_TABLE_TRAITS } from './capture-table';
import { readFlow, type FlowField } from './flow';
import { flowFormat } from './format';

const TABLE: TableSpec<FlowField> = {
  spellings: {
    sourceAddress: ['Address A'],
    sourcePort: ['Port A'],
    destinationAddress: ['Address B'],
    destinationPort: ['Port B'],
    // "Total Packets" counts those that a display filter hides, and is 0 without one.
    packets: ['Packets'],
    bytes: ['Bytes'],
    replyPackets: ['Packets B → A'],
    replyBytes: ['Bytes B → A'],
    start: ['Rel Start', 'Abs Start'],
    duration: ['Duration'],
    protocol: ['Protocol', 'Transport'],
  },
  required: ['packets', 'sourceAddress', 'destinationAddress', 'bytes'],
};

const JOINED: Notice = {
  code: 'ambiguous-times',
  message:
    'The header appears more than once, and the tables are read as one tab of one capture. If they are separate captures, ' +
    'the rates are too high, and if they are separate tabs, the transport is wrong. Save each in a file of its own.',
};

export const WIRESHARK_CONVERSATIONS = flowFormat({
  description: "Wireshark's conversation table",
  ...CAPTURE_TABLE_TRAITS,
  matches: (file) => findHeader(file, TABLE) !== null,
  read(file, flows) {
    let firstHeaders: readonly string[] | undefined;
    return eachRow(file, TABLE, (fields) => {
      firstHeaders ??= fields.headers;
      if (fields.headers !== firstHeaders) flows.warnings.add(JOINED);
      const { transport } = file.answers;
      if (!fields.has('sourcePort')) {
        throw new InputError('This tab has no ports, so it does not show sessions. Copy the TCP tab and the UDP tab.');
      }
      if (!transport && !fields.has('protocol')) {
        throw new InputError({
          row: undefined,
          message:
            'Wireshark does not say whether this is its TCP or its UDP tab. Name the transport: --transport tcp or --transport udp, or --transport tcp,udp for two files in that order.',
          question: { kind: 'transport' },
        });
      }
      addConversation(flows, file, readFlow(fields, { protocol: transport && PROTOCOL[transport] }));
    });
  },
});
