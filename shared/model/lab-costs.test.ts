import { expect, test } from 'vitest';
import { ipsOf, preset, profileOf } from '../../fixtures/testing/documents';
import { importBytes } from '../../fixtures/testing/importing';
import { browsing, pcap } from '../../fixtures/testing/captures';
import { KNOWN, labReport, labSheet } from '../../fixtures/testing/lab-reports';
import { scaleSheet } from '../calibrate/scale';
import { predict } from '../explain/predict';
import { whatIfSettingsSchema } from '../questions/what-if/schema';
import { whatIf } from '../questions/what-if/what-if';
import { mixOf } from '../traffic/mix';
import { labSpeedsOf } from './lab-range';
import { prenips } from './prenips';
import { PLAIN_SCENARIO } from './scenario';

const sheet = labSheet();
const mix = (...rows: string[]) => profileOf('class,transport,flow_share,flow_bytes,segment_bytes', ...rows);
const microseconds = (traffic, scenario = {}, own = sheet) => 1e6 * predict(own, traffic, scenario).secondsPerFlow;
// At 16 kB a connection takes 104.75 µs, or 718 µs decrypted.
const web = mix('http_text,tcp,3,16000,1460', 'tls,tcp,1,16000,1460');

test.for([
  [null, 0.25],
  [0, 0],
  [0.1, 0.1],
  [0.6, 0.6],
  [1, 1],
] as const)('with a stated share of %s, %s of the connections pay for HTTPS', ([tlsShare, share]) => {
  expect(microseconds(web, { tlsShare })).toBeCloseTo(share * 718 + (1 - share) * 104.75, 1);
});

test('a stated share is TLS first, so its many handshakes are not hidden among bulk bytes', () => {
  const short = mix('tls,tcp,99,1000,1460', 'http_video,tcp,1,10000000,1460');
  // The video is 10,719,670 of 10,870,645 bytes.
  expect(microseconds(short, { tlsShare: 150_975 / 10_870_645 })).toBeCloseTo(microseconds(short), 1);
});

test('DNS pays no handshake, even with everything decrypted', () => {
  expect(microseconds(mix('dns,udp,1,200,100'), { tlsShare: 1 })).toBeLessThan(70);
});

test('decrypting more never raises the capacity, even where the HTTPS results are a little better', () => {
  const odd = labSheet(labReport({ costs: { http: KNOWN.http, https: { ...KNOWN.http, packet: 1.3 } } }));
  for (const own of [sheet, odd]) {
    const times = [0, 0.3, 0.7, 0.95, 1].map((tlsShare) => microseconds(preset('office'), { tlsShare }, own));
    times.slice(1).forEach((time, at) => expect(time).toBeGreaterThanOrEqual(times[at] * (1 - 1e-12)));
  }
});

test.for([null, 0, 0.4, 1])(
  "a recording's busiest moment is priced as it was found, at a share of %s",
  async (tlsShare) => {
    const { peaks, utilisation } = predict(sheet, await importBytes(pcap(browsing())), {
      tlsShare,
      sizeFor: 'busiest',
    });
    expect(peaks!.busiest.utilisation! / utilisation!).toBeCloseTo(1, 6);
  },
);

test("the costs are the whole box's, and have no published form", () => {
  expect(microseconds(web, { instances: 4 })).toBe(microseconds(web));
  expect(microseconds(web, { terms: 'published' })).toBe(microseconds(web));
});

test('a SYN pays no handshake', () => {
  // A connection, its transaction and one packet: 40 + 15 + 1.5 µs.
  expect(predict(sheet, web, { synFloodPerSecond: 1000 }).floodUtilisation).toBeCloseTo(0.0565, 3);
});

test('scaling keeps the proportion of HTTPS to HTTP', () => {
  const readings = [0.3, 0.6].map((cpuLoad) => ({ bitsPerSecond: cpuLoad * 1e8, cpuLoad }));
  const scaled = scaleSheet(sheet, web, readings);
  const [all, none] = [1, 0].map((tlsShare) => microseconds(web, { tlsShare }, scaled));
  expect(all / none).toBeCloseTo(718 / 104.75, 2);
});

test('the range widens for what the lab did not test', () => {
  const low = (row: string, own = sheet) => labSpeedsOf(prenips(mixOf(mix(row)), own.ips!).classes).low;
  const tested = low('http_text,tcp,1,14600,1460');
  expect(tested).toBeGreaterThan(0.94);
  expect(low('smtp,tcp,1,14600,1460')).toBeCloseTo(tested / 1.5, 6);
  // 146 kB take 40 + 15 + 156 × 1.5 + 146 = 435 µs, and may hold 8.125 more transactions of 15 µs.
  expect(low('http_text,tcp,1,146000,1460')).toBeLessThan(435 / 556.9);
  expect(low('http_text,tcp,1,14600,146')).toBeLessThan(0.75);
  const smallObjects = labSheet(labReport({ keeps: (name, size) => name === 'http-connections' && size < 16 }));
  expect(low('http_text,tcp,1,14600,1460', smallObjects)).toBeLessThan(0.9);
});

test('a class that is added to the sheet prices its own traffic', () => {
  const [dns] = ipsOf('dns,0,7,0').ips!.classes;
  const extended = { ...sheet, ips: { ...sheet.ips!, classes: [...sheet.ips!.classes, dns] } };
  expect(microseconds(mix('dns,udp,1,200,100'), {}, extended)).toBeCloseTo(14, 9);
});

test('the sheet has only what was on and tested, under any name', () => {
  const lacks = (own, features) => predict(own, web, { features }).lacks;
  expect(lacks(sheet, ['firewall', 'ips', 'tls'])).toEqual(['ips']);
  const httpOnly = labSheet(labReport({ keeps: (name) => name.startsWith('http-') }));
  expect(lacks({ ...httpOnly, configuration: 'TLS and VPN' }, ['tls', 'ipsec'])).toEqual(['tls', 'ipsec']);
});

test('a class may state its transactions, as the throughput presets do', () => {
  const tens = profileOf(
    'class,transport,flow_share,flow_bytes,segment_bytes,transactions',
    'http_text,tcp,1,10000,1460,10',
  );
  // Ten objects of 1 kB: 40 + 10 × 15 + 21 × 1.5 + 10 = 231.5 µs.
  for (const traffic of [tens, preset('rfc9411-throughput-1k')]) expect(microseconds(traffic)).toBeCloseTo(231.5, 1);
  const originOn = (traffic) => predict(sheet, traffic).lineItems.find(({ term }) => term === 'transaction')!.origin;
  expect([tens, web].map(originOn)).toEqual(['measured', 'assumed']);
});

test('a prediction allows for what was not tested, and says so', () => {
  const { capacity, range, assumptions, singleFlow } = predict(sheet, mix('smtp,tcp,1,14600,1460'));
  expect(range.lowBitsPerSecond).toBeLessThan(capacity.bitsPerSecond / 1.5);
  expect(range.highBitsPerSecond).toBeGreaterThan(capacity.bitsPerSecond * 1.5);
  expect(assumptions.map(({ code }) => code)).toEqual(expect.arrayContaining(['lab-costs', 'one-transaction']));
  expect(singleFlow).toBeNull();
});

test('a what-if sweeps the decrypted share', () => {
  const settings = whatIfSettingsSchema.parse({ sweeps: [{ input: 'tls-share' }] });
  const { points } = whatIf({ device: sheet, traffic: web, scenario: PLAIN_SCENARIO }, settings).sweeps[0];
  // A connection is 16,000 + 22.5 × 70 bytes, or 140,600 bits.
  for (const { value, capacity } of points) {
    expect((capacity.bitsPerSecond * (value * 718 + (1 - value) * 104.75)) / 140_600e6).toBeCloseTo(1, 3);
  }
});
