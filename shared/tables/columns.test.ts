import { expect, test } from 'vitest';
import { profileOf, sheetOf, sheetsOf } from '../../fixtures/testing/documents';
import { RUN_COLUMNS } from '../calibrate/run-columns';
import { SHEET_COLUMNS } from '../devices/sheet-columns';
import { TRAFFIC_FORMAT } from '../traffic/read-profile';
import { headingReader, type Columns } from './columns';

const CLEAN = [
  'vendor,model,tcp_sessions_per_s,tcp_packets_per_s,concurrent_sessions,class,data_us,rfac,ips_mbps,price,currency',
  'A,B,30000,277500,1500000,tls,67,0.05,1250,900,EUR',
];

test.for([
  [
    'Brand,Model,TCP sessions/s (k),TCP packets (kpps),Max sessions (millions),Class,data (ms),rFac %,IPS throughput [Gbps],Price (€)',
    'A,B,30,277.5,1.5,tls,0.067,5,1.250,900',
  ],
  [
    'vendor,model,tcp_cps,tcp_packets_mpps,concurrent_sessions_k,class,data_ns,rfac_pct,ips_gbps,price_eur',
    'A,B,30000,0.2775,1500,tls,67000,5,1250 Mbit/s,900',
  ],
  [
    'Vendor;Model;TCP sessions;TCP packets;Concurrent sessions;Class;Data;rFac;IPS;Price',
    ';;per second;[kpps];-;;µs;%;Gbit/s;EUR',
    'A;B;30 000;277,5;1,5 million;tls;67;5;1,25;900',
  ],
  [
    '| **Vendor** | Model | TCP CPS | TCP PPS | Session table | Class | Data | rFac | IPS | Price |',
    '|:---|---|--:|--:|--:|:-:|---|---|---|---|',
    '| **A** | `B` | 30k | 277,500 | 1.5M | tls | 67 µs | 5% | 1.25 Gbps | €900 |',
  ],
  ['sep=^', ...CLEAN.map((line) => line.replaceAll(',', '^'))],
])('reads like the clean table: %s', (lines) => {
  expect(sheetsOf(...lines)).toEqual(sheetsOf(...CLEAN));
});

test('a traffic table takes units from its header', () => {
  const { classes } = profileOf('Class,Protocol,Flow share (%),Flow size (kB),Duration (ms)', 'tls,tcp,0.5,64,200');
  expect(classes[0]).toMatchObject({ share: 0.005, typed: { flowBytes: 64_000, durationSeconds: 0.2 } });
});

test.for([
  ['Throughput', '5', 'column "Throughput": "5" needs a unit'],
  ['Throughput (Gbps)', '"1,250"', '"1,250" is ambiguous'],
  ['IPS (MB/s)', '500', 'column "IPS (MB/s)": Not read'],
  ['IPS (MBps)', '500', 'column "IPS (MBps)": Not read'],
  ['TCP sessions (k)', '500', 'column "TCP sessions (k)": Not read'],
  ['ips_mbps,IPS (Gbps)', '500,1', 'appears twice, first as "ips_mbps"'],
  ['ips_mbps,firmware', '500,#REF!', 'column "firmware": The spreadsheet shows #REF!'],
] as const)('does not guess at %s', ([headers, cells, message]) => {
  expect(() => sheetOf(`vendor,model,${headers}`, `A,B,${cells}`)).toThrow(message);
});

test.for<Columns<string>>([SHEET_COLUMNS, TRAFFIC_FORMAT.columns, RUN_COLUMNS])(
  'no spelling names two columns (%#)',
  (columns) => {
    const headingOf = headingReader(columns);
    for (const [name, { aliases = [], stems = [] }] of Object.entries(columns)) {
      for (const spelling of [name, ...aliases, ...stems])
        expect([spelling, headingOf(spelling)?.name]).toEqual([spelling, name]);
    }
  },
);
