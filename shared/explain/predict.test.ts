import { describe, expect, test } from 'vitest';
import { SOME_DEVICES, device, preset, profileOf, sheetOf } from '../../fixtures/testing/documents';
import { CATALOGUE } from '../catalogue/devices';
import { PRESETS } from '../catalogue/presets';
import { predictionSchema } from '../model/prediction';
import { predict } from './predict';
import { summarise } from './summary';

const sonicWall = device('sonicwall-e5500');
const snort = device('snort-2.9.1');
const RATES = 'vendor,model,tcp_sessions_per_s,tcp_packets_per_s';

test('every preset and every built-in device works', () => {
  for (const [at, entry] of CATALOGUE.entries()) {
    const sheet = entry.document;
    // Most devices take one preset each, in turn, since every pair would take half a minute.
    for (const { document: profile } of SOME_DEVICES.includes(entry) ? PRESETS : [PRESETS[at % PRESETS.length]]) {
      expect(predictionSchema.parse(predict(sheet, profile)).capacity.bitsPerSecond).toBeGreaterThan(1e6);
    }
  }
});

test('the costs of a box with both engines add up, and so do their ranges', () => {
  const { capacity, range } = predict({ ...sonicWall, ips: snort.ips }, preset('wikipedia-1'));
  const firewall = 1 / 30_000 + 63 / 277_500;
  const ips = 10.2959616 / 3000;
  expect(capacity.flowsPerSecond).toBeCloseTo(1 / (firewall + ips));
  expect(range.lowBitsPerSecond / (49_402 * 8)).toBeCloseTo(1 / (firewall / 0.75 + ips / 0.6));
});

describe('ranges', () => {
  const fitted = { lowFactor: 0.9, highFactor: 1.05, runs: 20, medianError: null, worstError: null, measuredOn: null };
  test.for([
    ['firewall rates', sonicWall, 0.75, 1.1, 'assumed'],
    ['PreNIPS costs', snort, 0.6, 1.15, 'assumed'],
    ['a fit to rates', { ...snort, accuracy: { ...fitted, basis: 'loss-free-rate' } }, 0.9, 1.05, 'cross-validated'],
    ['a fit to CPU time', { ...snort, accuracy: { ...fitted, basis: 'cpu-time' } }, 0.675, 1.05, 'cross-validated'],
  ] as const)('of %s', ([, sheet, low, high, basis]) => {
    const { range, capacity, assumptions } = predict(sheet, preset('tp4'));
    expect(range.lowBitsPerSecond / capacity.bitsPerSecond).toBeCloseTo(low, 9);
    expect(range.highBitsPerSecond / capacity.bitsPerSecond).toBeCloseTo(high, 9);
    expect(range.basis).toBe(basis);
    expect(assumptions.find(({ code }) => code === 'range')?.message).toContain(basis);
  });
});

describe('demand', () => {
  // The capacity is 879.06 Mbit/s, and the range 659.3 to 967.0.
  test.for([
    [600e6, 0.7, 'fits'],
    [630e6, 0.7, 'marginal'],
    [630e6, 0.9, 'fits'],
    [700e6, 0.9, 'marginal'],
    [960e6, 0.7, 'marginal'],
    [970e6, 0.7, 'no'],
  ] as const)('%d bit/s at a target of %d is "%s"', ([demandBitsPerSecond, targetUtilisation, verdict]) => {
    const prediction = predict(sonicWall, preset('tp1'), { demandBitsPerSecond, targetUtilisation });
    expect(prediction.verdict).toBe(verdict);
    expect(prediction.utilisation).toBeCloseTo(demandBitsPerSecond / 879.06e6, 4);
  });

  test('is unknown unless stated', () => {
    expect(predict(sonicWall, preset('tp1'))).toMatchObject({ demand: null, utilisation: null, verdict: null });
  });

  test('of typed flow rates is their own', () => {
    const rates = profileOf('class,transport,flows_per_s,packets_per_flow,packet_bytes', 'probe,tcp,15000,1,100');
    expect(predict(sonicWall, rates)).toMatchObject({
      demand: { bitsPerSecond: 12e6, from: 'traffic' },
      utilisation: expect.closeTo(0.5),
    });
  });

  test('that is below the rates of the mix gets a warning', () => {
    const codesAt = (demandBitsPerSecond: number) =>
      predict(sonicWall, preset('trex-branch'), { demandBitsPerSecond }).warnings.map(({ code }) => code);
    expect([codesAt(5e8), codesAt(1e9)]).toEqual([['demand-below-mix'], []]);
  });

  test('on a lower bound fits or is unknown, unless the ports rule it out', () => {
    const verdictAt = (demandBitsPerSecond: number, sheet = snort) =>
      predict(sheet, preset('imix'), { demandBitsPerSecond }).verdict;
    expect([verdictAt(1e6), verdictAt(40e6), verdictAt(10e9)]).toEqual(['fits', 'unknown', 'unknown']);
    expect(verdictAt(10e9, { ...snort, ceilings: sonicWall.ceilings })).toBe('no');
  });
});

describe('ceilings', () => {
  test('a session table that binds without durations has a range that reaches down to long flows', () => {
    const sheet = sheetOf(`${RATES},concurrent_sessions`, 'A,B,1M,10M,1000');
    const at = (demandBitsPerSecond: number) => predict(sheet, preset('tp4'), { demandBitsPerSecond });
    // 1,000 sessions held for 10 s are 100 flows/s of 36,400 bytes.
    // Lasting 120 s as well, they are a thirteenth of that.
    expect(at(1e6).warnings[0]?.code).toBe('undated-flows');
    expect(summarise(at(1e6)).headlines[0]).toMatchObject({
      figure: '2.24 to 29.1 Mbit/s',
      remark: expect.stringContaining('The estimate, 29.1 Mbit/s, is only the hopeful end'),
    });
    expect([at(2e6).verdict, at(3e6).verdict]).toEqual(['fits', 'marginal']);
    expect(at(30e6).verdict).toBe('no');
  });

  const flows = (row: string) => profileOf('class,transport,flow_share,packets_per_flow,packet_bytes,duration_s', row);

  test('a gigabit port carries 1,488,095 of the smallest frames', () => {
    const { capacity, limitedBy, range } = predict(
      sheetOf(`${RATES},port_mbps`, 'A,B,1M,10M,1000'),
      flows('a,udp,1,1000,64,'),
    );
    expect(capacity.packetsPerSecond).toBeCloseTo(1_488_095.2, 1);
    expect(limitedBy).toBe('ports');
    expect(range.highBitsPerSecond).toBe(capacity.bitsPerSecond);
  });

  test('the session table holds each flow for its duration and the wait that follows', () => {
    const sheet = sheetOf(`${RATES},concurrent_sessions`, 'A,B,1M,10M,90000');
    expect(predict(sheet, flows('a,tcp,1,10,500,20'))).toMatchObject({
      limitedBy: 'session-table',
      capacity: { flowsPerSecond: 3000 },
    });
    expect(predict(sheet, flows('a,udp,1,10,500,30')).capacity.flowsPerSecond).toBe(1000);
    expect(predict(sheet, flows('a,tcp,1,10,500,20'), { synFloodPerSecond: 500 }).capacity.flowsPerSecond).toBe(2000);
    expect(predict(sheet, flows('a,tcp,1,10,500,')).assumptions.map(({ code }) => code)).toContain('unknown-durations');
  });
});

test('growth without a demand is reported as unused', () => {
  const codes = (scenario) => predict(sonicWall, preset('tp1'), scenario).warnings.map(({ code }) => code);
  expect(codes({ yearlyGrowth: 0.2 })).toEqual(['growth-ignored']);
  expect(codes({ yearlyGrowth: 0.2, demandBitsPerSecond: 1e8 })).toEqual([]);
});
