import { expect, test } from 'vitest';
import { ASA, FORTIGATE, PANOS, pfReading } from '../../../fixtures/testing/counters';
import { device } from '../../../fixtures/testing/documents';
import { codesOf, importBytes } from '../../../fixtures/testing/importing';
import { predict } from '../../explain/predict';
import { provenanceOf, readCounters } from './counters';

test.for<[string, string, (number | null)[]]>([
  ['PAN-OS', PANOS, [540e6, 81_000, 900, 52_000]],
  ['two data planes', PANOS + PANOS.replace('dp0', 'dp1'), [1080e6, 162_000, 1800, 104_000]],
  ['one data plane read twice', PANOS + PANOS.replace('900 cps', '950 cps'), [540e6, 81_000, 950, 52_000]],
  ['FortiGate', FORTIGATE, [150e6, null, 210, 9500]],
  ['FortiGate with maxima', `${FORTIGATE}Maximal network usage: 1 / 300000 kbps in 1 minute`, [300e6, null, 210, 9500]],
  ['ASA', ASA, [8 * (7_820_000 + 18 * 10_000), 10_000, 140, 8000]],
  ['ASA through a pager', ASA.replace('inside:', '<--- More --->    inside:'), [64e6, 10_000, 140, 8000]],
  ['ASA pasted twice', ASA + ASA, [64e6, 10_000, 140, 8000]],
  ['pf', pfReading(90), [8 * 800 * 1000, 1000, 20, 1500]],
  ['pf twice', pfReading(90) + pfReading(91), [6.4e6, 1000, 20, 1500]],
  ['pf without an interface', pfReading(90).replace(/Interface Stats[^]*?\n\n/, ''), [null, 1000, 20, 1500]],
])('%s', ([, text, [bitsPerSecond, packetsPerSecond, newSessionsPerSecond, openSessions]]) => {
  for (const pasted of [text, text.replaceAll('\n', ' \r\n\r\n  ').replaceAll('\t', '\u00a0')]) {
    expect(readCounters(pasted).counters).toEqual({
      bitsPerSecond,
      packetsPerSecond,
      newSessionsPerSecond,
      openSessions,
    });
  }
});

test.for<[string, string, boolean]>([
  ['pf, a minute apart', pfReading(90) + pfReading(91), false],
  ['pf, ten hours apart', pfReading(90) + pfReading(690), true],
  ['ASA', ASA, false],
  ['ASA without its recent rates', ASA.replace(/.* minute .*\n/g, ''), true],
])('whether it is a long average: %s', ([, text, isLong]) => {
  expect(readCounters(text).isLongAverage).toBe(isLong);
});

test('a reading stays a long average for as long as one of its rates is left', () => {
  const reading = readCounters(pfReading(90));
  const twoTyped = { ...reading.counters, bitsPerSecond: 9e6, packetsPerSecond: 2000 };
  expect(provenanceOf(twoTyped, reading)).toEqual({
    isLongAverage: true,
    note: expect.stringMatching(/pfctl.*The user typed the bit rate and the packet rate\.$/),
  });
  expect(provenanceOf({ ...twoTyped, newSessionsPerSecond: 50 }, reading)).toBeUndefined();
  expect(provenanceOf({ ...twoTyped, newSessionsPerSecond: null }, reading)).toBeUndefined();
});

test('other text, and an idle device, are refused', () => {
  expect(() => readCounters('show version')).toThrow('show session info');
  expect(() => readCounters(PANOS.replace(/\d+(\/s| kbps| cps)/g, '0$1'))).toThrow('no traffic');
});

test('saved counters import as their own demand, unless they average over all time', async () => {
  const demandOf = async (text: string) =>
    predict(device('sonicwall-e5500'), await importBytes(text)).demand?.bitsPerSecond;
  expect(await demandOf(PANOS)).toBeCloseTo(540e6);
  expect(await demandOf(pfReading(90) + pfReading(91))).toBeCloseTo(6.4e6);
  expect(await demandOf(pfReading(90))).toBeUndefined();
  expect(codesOf(await importBytes(pfReading(90)))).toContain('long-average');
});
