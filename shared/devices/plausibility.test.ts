import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { profileOf, sheetsOf } from '../../fixtures/testing/documents';
import { needReference } from '../../fixtures/testing/needs';
import { CATALOGUE } from '../catalogue/devices';
import { reviewDocuments } from './read-sheets';

const RATES = 'vendor,model,tcp_sessions_per_s,tcp_packets_per_s,port_mbps';
const COSTS = 'vendor,model,class,control_us,data_us';
const CLAIMS = 'vendor,model,new_sessions_per_s,concurrent_sessions,fw_large_packet_mbps,ips_mbps,ipsec_mbps';

const warningsOf = (...lines: string[]) => [
  ...new Set(sheetsOf(...lines).flatMap(({ warnings }) => warnings.map(({ message }) => message))),
];

test.for([
  [[RATES, 'A,B,30,277500,8000'], 'Row 2, column "tcp_sessions_per_s": 30 a second is unusually low'],
  [[RATES, 'A,B,30000,277500000,8000'], 'column "tcp_packets_per_s": 277,500,000 a second is far too high'],
  [[RATES, 'A,B,30000,277500,8'], 'column "port_mbps": 8 Mbit/s is unusually low'],
  [[RATES, 'A,B,90000,60000,'], 'column "tcp_sessions_per_s": 90,000 a second is above tcp_packets_per_s'],
  [[COSTS, 'A,B,tls,3.7,67240'], 'column "data_us": 67,240 µs is unusually high'],
  [[COSTS, 'A,B,tls,3.7,0.067'], 'column "control_us": 3.7 µs is above data_us'],
  [[COSTS, 'A,B,tls,,2', 'A,B,dns,,2500', 'A,B,smtp,,3'], 'Row 3, column "data_us": 2,500 µs is far too high'],
  [[CLAIMS, 'A,B,580000,28000000,164000,25,55000'], 'column "ips_mbps": 25 Mbit/s is far too low'],
  [[CLAIMS, 'A,B,580000,28000,164000,25000,55000'], 'column "concurrent_sessions": 28,000 is far too low'],
  [[CLAIMS, 'A,B,35000,700000,1000,5000,'], 'column "ips_mbps": 5 Gbit/s is above fw_large_packet_mbps'],
  [['vendor,model,ips_mbps', 'A,B,900', 'A,C,1200000', 'A,D,1400'], 'Row 3, column "ips_mbps": 1.2 Tbit/s is far too'],
  [[CLAIMS, 'A,B,,,,,4400'], 'column "model": Nothing can be predicted'],
] as const)('flags %j', ([lines, message]) => {
  expect(warningsOf(...lines)).toEqual([expect.stringContaining(message)]);
});

test('a line from a home router to a chassis raises no alarm', () => {
  const rows = [
    'A,Home,1000,8000,100,,20',
    'A,Software,20000,8000000,1000,300,100',
    'A,Chassis,9000000,1e9,1890000,675000,630000',
  ];
  expect(warningsOf(CLAIMS, ...rows)).toEqual([]);
  const sheets = CATALOGUE.map(({ document }) => ({ ...document, warnings: [] }));
  expect(reviewDocuments(sheets).warnings).toEqual([]);
});

test('real datasheets raise no alarm, and any one of their figures does when it is off by 1,000', (context) => {
  const [header, ...rows] = readFileSync(needReference(context, 'examples/datasheet-figures.csv'), 'utf8')
    .trim()
    .split('\n');
  expect(warningsOf(header!, ...rows)).toEqual([]);
  const names = header!.split(',');
  const missed = rows.flatMap((row) =>
    row
      .split(',')
      .flatMap((cell, at, cells) =>
        (/^\d+$/.test(cell) ? [1000, 0.001] : [])
          .map((factor) => cells.with(at, (Number(cell) * factor).toFixed(4)).join())
          .filter((slip) => !warningsOf(header!, slip).some((message) => message.includes(`"${names[at]}"`))),
      ),
  );
  expect(missed).toEqual([]);
});

test('a warning stays with the sheets that it is about', () => {
  const sheets = sheetsOf(`${CLAIMS},colour`, 'A,B,35000,700000,5000,1,,', 'A,C,35000,700000,5000,,,red');
  expect(
    sheets.map(({ model, configuration, warnings }) => [model, configuration, warnings.map(({ code }) => code)]),
  ).toEqual([
    ['B', 'Firewall', ['implausible-value']],
    ['B', 'IPS', ['implausible-value']],
    ['C', 'Firewall', ['unknown-column']],
  ]);
});

test('JSON is checked too: a warning is neither repeated nor kept once mended', () => {
  const [sheet] = sheetsOf(RATES, 'A,B,30000,277500,8');
  expect(sheetsOf(JSON.stringify(sheet))).toEqual([sheet]);
  expect(warningsOf(JSON.stringify({ ...sheet, warnings: [] }))).toEqual([expect.stringMatching(/^port_mbps: 8 Mbit/)]);
  expect(warningsOf(JSON.stringify({ ...sheet, ceilings: {} }))).toEqual([]);
});

test('a traffic table is checked too', () => {
  const { warnings } = profileOf('class,transport,flow_share,flow_bytes', 'tls,tcp,20%,44.9', 'dns,udp,8%,90');
  expect(warnings.map(({ message }) => message)).toEqual([
    'Row 2, column "flow_share": The shares add up to 28%, and were scaled to 100%.',
    'Row 2, column "flow_bytes": 44.9 B is unusually low. Check the unit.',
  ]);
});
