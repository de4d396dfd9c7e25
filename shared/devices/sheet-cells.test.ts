import { expect, test } from 'vitest';
import { sheetOf, sheetsOf } from '../../fixtures/testing/documents';

const RATES = 'vendor;model;tcp_sessions_per_s;tcp_packets_per_s';
const withCells = (headers: string, cells: string) => sheetOf(`${RATES};${headers}`, `A;B;20000;500000;${cells}`);

test('a row describes its test, its features and its ceilings', () => {
  const headers = 'rule_set;test_method;features;timeouts;single_flow_mbps;packets_per_s';
  expect(withCells(headers, '100 rules;RFC 9411;IPsec + firewall;PAN-OS;2 Gbps;1.5 Mpps')).toMatchObject({
    ruleSet: '100 rules',
    testMethod: 'RFC 9411',
    features: ['firewall', 'ipsec'],
    timeouts: { tcpClosedSeconds: 15, udpSeconds: 30 },
    ceilings: { singleFlowBitsPerSecond: { value: 2e9, origin: 'measured' } },
    datasheet: { packetsPerSecond: 1.5e6 },
  });
});

test('the ceilings of a datasheet are not called measured', () => {
  const [sheet] = sheetsOf('vendor,model,fw_large_packet_mbps,concurrent_sessions', 'A,B,5000,700000');
  expect(sheet?.ceilings.concurrentSessions).toMatchObject({ value: 700_000, origin: 'derived' });
});

test.for([
  '2026-03-31',
  '2026/3/31',
  '20260331',
  '2026-03-31T09:30:00Z',
  '31.03.2026',
  '3/31/2026 0:00',
  '31-Mar-2026',
  'March 31st, 2026',
])('the date %s', (date) => {
  expect(withCells('date', date).date).toBe('2026-03-31');
});

test.for([
  ['$1,200;', 1200, 'USD'],
  ['$1,200;cad', 1200, 'CAD'],
  ['1.200,50 €;', 1200.5, 'EUR'],
  ['1.200;€', 1200, 'EUR'],
  ['1200 USD;USD', 1200, 'USD'],
  ["CHF 1'200.-;", 1200, 'CHF'],
  ['12 000 kr;SEK', 12_000, 'SEK'],
  ['£1.5k;', 1500, 'GBP'],
] as const)('the price %s', ([cells, amount, currency]) => {
  expect(withCells('price;currency', cells).price).toEqual({ amount, currency });
});

test.for([
  ['date', '01/02/2026', 'Write 2026-02-01 or 2026-01-02'],
  ['date', '2026-02-30', 'is not a date'],
  ['date', 'March 2026', 'is not a date'],
  ['price', '1200', 'Give the currency'],
  ['price', '¥1200', 'does not name one currency'],
  ['price', 'on request', 'is not a price'],
  ['price;currency', '1200 EUR;USD', 'in both USD and EUR'],
  ['price;currency', '$1200;EUR', 'in both EUR and [$]'],
  ['features;configuration', 'firewall;IPS-ready', 'says that ips is on too'],
  ['features', 'firewall, magic', '"magic" is not known'],
  ['timeouts', 'never', 'The choices are default, linux, pf, fortigate and panos'],
] as const)('refuses the %s %s', ([headers, cells, message]) => {
  expect(() => withCells(headers, cells)).toThrow(new RegExp(`row 2, column "${headers.split(';')[0]}": .*${message}`));
});
