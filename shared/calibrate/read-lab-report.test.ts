import { expect, test } from 'vitest';
import { labReport, labSheet, withColumns } from '../../fixtures/testing/lab-reports';
import { publishingFaults } from '../devices/publishing';
import { LAB_TEMPLATE, templateCsv, templateXlsx } from '../devices/templates';
import { readRuns } from './read-runs';
import { openUpload, readUpload, reviewUpload } from './read-uploads';
import { testPlan } from './test-plan';

const bytesOf = (text: string) => new TextEncoder().encode(text);
const review = async (text: string, publisher?: string) => reviewUpload(await openUpload(bytesOf(text)), publisher);
const rates = (...lines: string[]) => readRuns(lines.join('\n')).runs.map(({ name, seconds }) => [name, 1 / seconds]);

test('a result may be connections, transactions or bits, at any of three layers', () => {
  // Ten objects of 16 kB are 110 segments, 10 requests and 66 control packets: 162,000 + 186 × 70 = 175,020 bytes.
  expect(
    rates(
      'test,object_kb,connections_per_s,transactions_per_s,throughput_mbps,layer',
      'http-throughput,16,1000',
      'http-throughput,16,,10000',
      'http-throughput,16,,,1400.16',
      'http-throughput,16,,,1373.376,L3',
      'http-throughput,16,,,1280,7',
      'http-throughput,16,,10000,1500',
    ),
  ).toEqual(Array.from({ length: 6 }, () => ['http-throughput 16 kB', expect.closeTo(1000, 6)]));
});

test('it is read as a report titles it', () => {
  expect(
    rates(
      'Acme Wall, certification results',
      'Test;Object size (KB);CPS;Inspected throughput (Gbps)',
      'TCP/HTTPS Connections Per Second;1;2.500;',
      'HTTPS CPS;64 KByte;1.200;',
      'HTTP Throughput;Mixed;;4,5',
    ),
  ).toEqual([
    ['https-connections 1 kB', expect.closeTo(2500)],
    ['https-connections 64 kB', expect.closeTo(1200)],
    // 360 segments, 10 requests and 191 control packets: 527,200 + 561 × 70 = 566,470 bytes.
    ['http-throughput mixed', expect.closeTo(993, 0)],
  ]);
});

test.for([
  ['a slipped digit', /(http-connections,4,\d+)\./, '$010.', /row 4.*connections 4 kB is too fast beside/i],
  ['a lost digit', /(https-throughput,64,,\d+)\d/, '$1', /row 18.*throughput 64 kB is too slow beside/i],
  [
    'protocols swapped',
    /^http(-connections,1,.*\n)([^]*)^https(-connections,1,)/m,
    'https$1$2http$3',
    /contradict each other/,
  ],
  ['two figures that disagree', /(http-throughput,1,),/, '$01100,', /transactions_per_s.*Keep the one/],
  ['an unknown test', 'http-connections,2', 'latency,2', /row 3.*Must be one of http-connections/i],
  ['a zero', /(http-connections,2,)[\d.]+/, '$010', /Must be above 0/],
  ['no size', 'http-connections,2', 'http-connections,', /size of the object/],
  ['a misspelt header', 'object_kb', 'objct', /object_kb.*a lab report needs it/],
] as const)('%s is refused at its cell', ([, from, to, message]) => {
  expect(() => readRuns(labReport().replace(from, to))).toThrow(message);
});

test('the table names the device and its features, unless the caller does', () => {
  const report = withColumns(labReport(), { firmware: '7.1', features: 'Threat', concurrent_sessions: '2M' });
  expect(labSheet(report, { firmware: null })).toMatchObject({
    firmware: '7.1',
    features: ['firewall', 'ips', 'ngfw', 'threat', 'tls'],
    ceilings: { concurrentSessions: { value: 2e6 } },
  });
  expect(labSheet(report, { features: ['ips'] }).features).toEqual(['firewall', 'ips', 'tls']);
  expect(() => labSheet(report.replace('Threat', 'thread'))).toThrow(/features.*Must be one of/);
});

test('an upload may hold several devices, and must name each', async () => {
  const [first, second] = ['A', 'B'].map((model) => withColumns(labReport(), { vendor: 'Acme', model }));
  expect((await readUpload(bytesOf(first + second))).map(({ model }) => model)).toEqual(['A', 'B']);
  expect(() => readRuns(first + second)).toThrow(/second device or configuration, "Acme B"/);
  expect((await review(labReport())).errors).toMatchObject([{ row: 2, column: 'vendor' }]);
  expect((await review(first, 'Other')).errors).toMatchObject([{ row: 2, column: 'vendor' }]);
});

test('a cost sheet with a test column is still a cost sheet', async () => {
  const [sheet] = await readUpload(bytesOf('vendor,model,test,throughput_mbps,connections_per_s\nA,B,UDP,900,5000'));
  expect(sheet.datasheet).toMatchObject({ largePacketBitsPerSecond: 9e8 });
});

test('the template reads back alike as CSV and XLSX, and its figures cannot be published', async () => {
  const csv = templateCsv(LAB_TEMPLATE);
  const workbook = new Uint8Array(await (await templateXlsx(LAB_TEMPLATE)).arrayBuffer());
  expect(await readUpload(workbook)).toEqual(await readUpload(bytesOf(csv)));
  const bare = csv.replace(/Placeholder:[^,\r]*/g, '').replace('Example,Model 1', 'Acme,Wall');
  expect((await review(bare, 'Acme')).errors[0]).toMatchObject({ row: 2, message: expect.stringContaining('made up') });
  const [sheet] = await readUpload(bytesOf(bare));
  expect(publishingFaults(sheet, 'Acme')).not.toEqual([]);
  expect(publishingFaults(labSheet(bare, { source: 'Our lab' }), 'Acme')).not.toEqual([]);
});

test('the blank plan asks for results, and may be filled in part', () => {
  expect(() => readRuns(testPlan('lab'))).toThrow(/No test has a result yet/);
  const some = testPlan('lab').replace('http-connections,1,', '$&9000').replace('http-connections,64,', '$&3000');
  expect(readRuns(some)).toMatchObject({ runs: { length: 2 }, warnings: [{ code: 'unmeasured-runs' }] });
});
