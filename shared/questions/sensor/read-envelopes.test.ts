import { expect, test } from 'vitest';
import { cellsOf, workbookOf } from '../../../fixtures/testing/workbooks';
import { ENVELOPE_TEMPLATE, pickEnvelope, readEnvelopeFile, readEnvelopes } from './read-envelopes';
import { scored } from './schaelicke';

const HEADER = 'model,link_mbps,payload_bytes,max_header_rules,max_payload_rules';
const TABLE = `${HEADER}\nMine,1000,1452,9000,800\nmine,1000,64,700,60`;
const ENVELOPE = {
  model: 'Mine',
  linkBitsPerSecond: 1e9,
  points: [
    { payloadBytes: 64, maxHeaderRules: 700, maxPayloadRules: 60, packetsPerSecond: null },
    { payloadBytes: 1452, maxHeaderRules: 9000, maxPayloadRules: 800, packetsPerSecond: null },
  ],
  warnings: [],
};

test('reads CSV, TSV, a workbook and headers with units alike', async () => {
  const spelt = 'Sensor;Link (Gbit/s);Payload size;Header rules;Payload rules\nMine;1;1452;9.000;800\nMine;1;64;700;60';
  for (const text of [TABLE, TABLE.replaceAll(',', '\t'), spelt]) expect(readEnvelopes(text)).toEqual([ENVELOPE]);
  expect(await readEnvelopeFile(await workbookOf({ Limits: cellsOf(TABLE) }))).toEqual([ENVELOPE]);
});

test('a stated packet rate takes the place of the line rate', () => {
  const [envelope] = readEnvelopes(`${HEADER},packets_per_s\nA,1000,64,1,1,500000\nA,1000,910,1,1,`);
  expect(scored(envelope!).points).toMatchObject([
    { packetsPerSecond: 500_000, packetRateOrigin: 'measured' },
    { packetsPerSecond: 125_000, packetRateOrigin: 'assumed' },
  ]);
});

test.each([
  ['A,100,64,many,1', 'row 2, column "max_header_rules": "many" is not a number'],
  ['A,100,64,1,-1', 'row 2, column "max_payload_rules": Must not be negative'],
  ['A,100,64,1.5,1', 'row 2, column "max_header_rules": Must be a whole number'],
  ['A,0,64,1,1', 'row 2, column "link_mbps": Must be at least 1 Mbit/s'],
  [',100,64,1,1', 'row 2, column "model": Must not be empty'],
  ['A,100,64,1,1\nA,100,64,2,2', 'row 3, column "payload_bytes": Row 2 has this size already'],
  ['A,100,64,1,1\nA,1000,512,2,2', 'row 3, column "link_mbps": Row 2 gives 100 Mbit/s'],
])('refuses %j at its cell', (rows, message) => {
  expect(() => readEnvelopes(`${HEADER}\n${rows}`)).toThrow(message);
});

test('refuses a packet rate that the link cannot carry', () => {
  expect(() => readEnvelopes(`${HEADER},pps\nA,100,1000,1,1,20000`)).toThrow('row 2, column "pps"');
});

test('the template needs only its counts, and an empty one is never a zero', () => {
  expect(() => readEnvelopes(ENVELOPE_TEMPLATE)).toThrow('row 2, column "max_header_rules": Enter a number');
  expect(readEnvelopes(ENVELOPE_TEMPLATE.replaceAll(',,', ',9,3'))[0]!.points).toHaveLength(4);
});

test('warns of a row that a misspelt name has split from its sensor', () => {
  const [mine] = readEnvelopes(`${TABLE}\nMien,1000,512,0,0`);
  expect(mine!.warnings).toEqual([
    { code: 'lone-row', message: expect.stringContaining('Row 4, column "model": "Mien"') },
  ]);
});

test('a table of several sensors needs the name of one', () => {
  const envelopes = readEnvelopes(`${TABLE}\nYours,100,64,1,1`);
  expect(pickEnvelope(envelopes, 'yours').model).toBe('Yours');
  expect(() => pickEnvelope(envelopes, null)).toThrow('"Mine" and "Yours"');
});
