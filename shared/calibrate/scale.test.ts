import { expect, test } from 'vitest';
import { device, preset, sheetOf } from '../../fixtures/testing/documents';
import { CATALOGUE } from '../catalogue/devices';
import { predict } from '../explain/predict';
import { scaleSheet } from './scale';

const traffic = preset('wikipedia-1');
const readings = (...pairs: [number, number][]) =>
  pairs.map(([bitsPerSecond, cpuLoad]) => ({ bitsPerSecond, cpuLoad }));

test.for(['sonicwall-e5500', 'snort-2.9.1', 'suricata-7.0.10'])('%s is full where the readings lead', (id) => {
  const scaled = scaleSheet(device(id), traffic, readings([1e8, 0.2], [3e8, 0.4], [5e8, 0.6]));
  expect(predict(scaled, traffic).capacity.bitsPerSecond / 9e8).toBeCloseTo(1, 9);
  expect(scaled).toMatchObject({ evidence: 'user', accuracy: null, ceilings: device(id).ceilings, warnings: [] });
});

const office = preset('office');
const LOW = readings([1e8, 0.02], [8e8, 0.03]);

test('low readings leave a 60F within its own limits, also once it is saved and read again', () => {
  const scaled = scaleSheet(device('fortinet-fortigate-60f'), office, LOW, 300);
  const saved = sheetOf(JSON.stringify(scaled));
  const { capacity, range, warnings } = predict(saved, office, { firewallRules: 300 });
  // Its table of 700,000 sessions is full at 5.25 Gbit/s, where the line leads to 69 Gbit/s.
  expect([range.lowBitsPerSecond, capacity.bitsPerSecond, range.highBitsPerSecond].map((rate) => rate / 1e9)).toEqual(
    [0.5 * 5.251, 5.25, 5.25].map((rate) => expect.closeTo(rate)),
  );
  expect(warnings.map(({ code }) => code)).toEqual(['derived-sheet', 'low-readings', 'ceilings-kept']);
  expect(saved.scaling).toMatchObject({ traffic: office.name, firewallRules: 300 });
});

test('no quiet reading takes a datasheet past its own bit rates, session rate or session table', () => {
  for (const { document: sheet } of CATALOGUE.filter(
    ({ document }, at) => document.datasheet?.newSessionsPerSecond && document.evidence === 'datasheet' && at % 7 === 0,
  )) {
    const scaled = scaleSheet(sheet, office, readings([1e7, 0.001]));
    for (const mix of ['office', 'imix', 'rfc9411-connections-1k'].map(preset)) {
      const [before, after] = [predict(sheet, mix), predict(scaled, mix)];
      expect(after.limits.slice(1)).toEqual(before.limits.slice(1));
      expect(after.range.highBitsPerSecond).toBeLessThanOrEqual(1.000001 * after.limits[1]!.bitsPerSecond);
      expect(after.capacity.tcpFlowsPerSecond).toBeLessThanOrEqual(sheet.datasheet!.newSessionsPerSecond!);
    }
  }
});

test.for([0.5, 1.2])("within its ceilings, a datasheet's box is full where the readings lead: %d times", (times) => {
  const [sheet, mix] = [device('cisco-firepower-1010-asa-image'), preset('rfc9411-connections-16k')];
  const full = times * predict(sheet, mix).capacity.bitsPerSecond;
  const scaled = scaleSheet(sheet, mix, readings([full / 2, 0.5]));
  expect([predict(scaled, mix).capacity.bitsPerSecond / full, scaled.warnings]).toEqual([expect.closeTo(1, 6), []]);
});

test.for([
  ['fortinet-fortigate-60f-threat', 9e8],
  ['fortinet-fortigate-60f-tls', 2e9],
  ['sonicwall-e5500', 9e9],
] as const)('a rate that %s was seen to pass is raised to the reading', ([id, rate]) => {
  const mix = preset('rfc9411-throughput-256k');
  const scaled = scaleSheet(device(id), mix, readings([rate, 0.1]));
  expect(predict(scaled, mix).capacity.bitsPerSecond / rate).toBeCloseTo(1, 6);
  expect(scaled.warnings.at(-1)?.message).toContain('Your box carried');
});

test.for([
  [0.8, 0.75],
  [0.5, 0.75],
  [0.125, 0.375],
  [0.02, 0.15],
] as const)('from a load of %d the range starts at %d times the estimate', ([load, low]) => {
  const { capacity, range } = predict(scaleSheet(device('nftables-1.0.6'), traffic, readings([1e8, load])), traffic);
  expect(range.lowBitsPerSecond / capacity.bitsPerSecond).toBeCloseTo(low, 9);
});

test('a reading close to the session rate narrows the range, however quiet the CPU', () => {
  const mix = preset('rfc9411-connections-1k');
  const { capacity, range } = predict(scaleSheet(device('fortinet-fortigate-60f'), mix, readings([4e8, 0.02])), mix);
  // A flow of 1,830 bytes opens one of 35,000 sessions a second, and has 8 more of 8.93 million packets.
  expect(capacity.bitsPerSecond / 496.8e6).toBeCloseTo(1, 3);
  expect(range.lowBitsPerSecond / capacity.bitsPerSecond).toBeCloseTo(0.75);
});

test('readings are taken with the rules that the box had', () => {
  const scaled = scaleSheet(device('nftables-1.0.6'), traffic, readings([1e8, 0.1]), 2000);
  expect(predict(scaled, traffic, { firewallRules: 2000 }).capacity.bitsPerSecond / 1e9).toBeCloseTo(1, 9);
  expect(predict(scaled, traffic)).toEqual(predict(scaled, traffic, { firewallRules: 2000 }));
  expect(predict(scaled, traffic, { firewallRules: 0 }).capacity.bitsPerSecond).toBeGreaterThan(1.01e9);
  expect(scaled.warnings.map(({ code }) => code)).toEqual(['low-readings']);
});

test('a load that barely rises is not trusted as far as it leads', () => {
  // A point for each 300 Mbit/s reaches 100% at 400M + 49 × 300M = 15.1 Gbit/s, which is 37.75 times 400M.
  const { warnings } = scaleSheet(device('nftables-1.0.6'), traffic, readings([1e8, 0.5], [4e8, 0.51]));
  expect(warnings).toEqual([{ code: 'low-readings', message: expect.stringContaining('38 times the highest rate') }]);
});

test('scaling on traffic that the sheet does not price is warned of', () => {
  const { warnings } = scaleSheet(device('snort-2.9.1'), preset('office'), readings([1e8, 0.5]));
  expect(warnings.map(({ code }) => code)).toEqual(['unpriced-readings']);
});

test("the other box's cost of returning packets is not kept", () => {
  const sheet = device('snort-2.9.1');
  const cost = { value: 1e-6, origin: 'measured' as const, note: null };
  const ips = { ...sheet.ips!, transmitPerFrameSeconds: cost, transmitPerByteSeconds: cost };
  expect(scaleSheet({ ...sheet, ips }, traffic, readings([1e8, 0.5])).ips).toMatchObject({
    transmitPerFrameSeconds: null,
    transmitPerByteSeconds: null,
  });
});

test('a scaled figure is derived, unless it was assumed', () => {
  const sheet = device('sonicwall-e5500');
  const firewall = { ...sheet.firewall!, udpFirstSeconds: { value: 1e-5, origin: 'assumed' as const, note: null } };
  expect(scaleSheet({ ...sheet, firewall }, traffic, readings([1e8, 0.5])).firewall).toMatchObject({
    tcpFirstSeconds: { origin: 'derived' },
    udpFirstSeconds: { origin: 'assumed' },
  });
});

test('readings that say nothing are refused', () => {
  const scale = (given) => () => scaleSheet(device('sonicwall-e5500'), traffic, given);
  expect(scale(readings([1e8, 0.3], [5e8, 0.2]))).toThrow('does not rise');
  expect(scale(readings([1e8, 1]))).toThrow('a full CPU hides');
  expect(scale([])).toThrow('at least one');
});
