import { expect, test } from 'vitest';
import { device, preset } from '../../fixtures/testing/documents';
import { predict } from '../explain/predict';
import { scaleSheet } from './scale';

const traffic = preset('wikipedia-1');
const readings = (...pairs: [number, number][]) =>
  pairs.map(([bitsPerSecond, cpuLoad]) => ({ bitsPerSecond, cpuLoad }));

test.for(['sonicwall-e5500', 'snort-2.9.1', 'suricata-7.0.10'])('%s is full where the readings lead', (id) => {
  const scaled = scaleSheet(device(id), traffic, readings([1e8, 0.2], [3e8, 0.4], [5e8, 0.6]));
  expect(predict(scaled, traffic).capacity.bitsPerSecond / 9e8).toBeCloseTo(1, 9);
  expect(scaled).toMatchObject({ evidence: 'user', accuracy: null, datasheet: null });
  expect(scaled.warnings.map(({ code }) => code)).toEqual(id === 'sonicwall-e5500' ? ['ceilings-dropped'] : []);
});

test("a datasheet's session table is not dropped in silence", () => {
  const scaled = scaleSheet(device('juniper-srx300'), traffic, readings([1e8, 0.5]));
  expect(predict(scaled, traffic).warnings.map(({ code }) => code)).toContain('ceilings-dropped');
});

test('readings are taken with the rules that the box had', () => {
  const scaled = scaleSheet(device('nftables-1.0.6'), traffic, readings([1e8, 0.1]), 2000);
  expect(predict(scaled, traffic, { firewallRules: 2000 }).capacity.bitsPerSecond / 1e9).toBeCloseTo(1, 9);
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
