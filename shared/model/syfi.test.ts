import { describe, expect, test } from 'vitest';
import { device, preset, profileOf, sheetOf } from '../../fixtures/testing/documents';
import { predict } from '../explain/predict';

const sonicWall = device('sonicwall-e5500');
const fortiGate = device('fortinet-fortigate-one');

describe('the worked values', () => {
  test.for([
    ['tp1', 286_152.2, 555_968.4],
    ['tp2', 127_030.0, 30_569.1],
    ['tp3', 286_152.2, 555_968.4],
    ['tp4', 239_502.1, 314_046.4],
  ] as const)('packets/s on %s', ([mix, sonicWallRate, fortiGateRate]) => {
    expect(predict(sonicWall, preset(mix)).capacity.packetsPerSecond).toBeCloseTo(sonicWallRate, 1);
    expect(predict(fortiGate, preset(mix)).capacity.packetsPerSecond).toBeCloseTo(fortiGateRate, 1);
  });

  test('the SonicWall carries 879.06 Mbit/s of TP1, against 3.9 Gbit/s on its datasheet', () => {
    const { capacity, datasheet, limitedBy } = predict(sonicWall, preset('tp1'));
    expect(capacity.bitsPerSecond / 1e6).toBeCloseTo(879.06, 2);
    expect(datasheet?.bitsPerSecond).toBe(3.9e9);
    expect(limitedBy).toBe('cpu');
    // A mean flow of TP1 has 0.2 × 1000 + 0.8 × 100 = 280 packets, and 200 × 442 + 80 × 18 bytes of payload.
    expect(capacity.tcpFlowsPerSecond).toBeCloseTo((286_152.2 * 0.2) / 280, 3);
    expect(capacity.udpFlowsPerSecond).toBeCloseTo((286_152.2 * 0.8) / 280, 3);
    expect(capacity.goodputBitsPerSecond / 1e6).toBeCloseTo(((286_152.2 / 280) * 89_840 * 8) / 1e6, 3);
  });

  test('a flood of 10,000 SYNs a second on TP1', () => {
    const flood = { synFloodPerSecond: 10_000 };
    expect(predict(sonicWall, preset('tp1'), flood).capacity.packetsPerSecond).toBeCloseTo(190_768.1, 1);
    expect(predict(fortiGate, preset('tp1'), flood).capacity.packetsPerSecond).toBeCloseTo(61_774.3, 1);
  });
});

test('a flood above the session rate leaves nothing', () => {
  const prediction = predict(fortiGate, preset('tp1'), { synFloodPerSecond: 13_000, demandBitsPerSecond: 1e6 });
  expect(prediction).toMatchObject({ capacity: { bitsPerSecond: 0 }, utilisation: null, verdict: 'no' });
});

describe('rules', () => {
  const header = 'class,transport,flow_share,packets_per_flow,packet_bytes';
  const sessions = (transport: string) => profileOf(header, `probe,${transport},1,1,64`);

  test.for([
    [0, 1],
    [250, 2 / (1 + 1 / 0.85)],
    [500, 0.85],
    [5000, 0.2],
    [9500, 1 / (5 + (5 - 1 / 0.85))],
  ] as const)("%i rules leave the paper's share of the session rate", ([firewallRules, share]) => {
    expect(predict(sonicWall, sessions('tcp'), { firewallRules }).capacity.flowsPerSecond).toBeCloseTo(30_000 * share);
    expect(predict(sonicWall, sessions('udp'), { firewallRules }).capacity.flowsPerSecond).toBeCloseTo(90_000 * share);
  });

  test('raise the cost of first packets only, and are flagged', () => {
    const { lineItems, assumptions } = predict(sonicWall, preset('tp4'), { firewallRules: 5000 });
    expect(lineItems).toMatchObject([
      { term: 'tcp-first', unitCostSeconds: expect.closeTo(5 / 30_000, 12), origin: 'assumed' },
      { term: 'tcp-subsequent', unitCostSeconds: 1 / 277_500, origin: 'measured' },
    ]);
    expect(assumptions.map(({ code }) => code)).toContain('rule-cost');
  });

  test("a sheet's own points are interpolated in cost", () => {
    const rulePoints = [{ rules: 1000, sessionsPerSecond: 10_000, origin: 'measured' as const }];
    const sheet = { ...sonicWall, firewall: { ...sonicWall.firewall!, rulePoints } };
    expect(predict(sheet, sessions('tcp'), { firewallRules: 500 }).capacity.flowsPerSecond).toBeCloseTo(15_000);
  });
});

test('a sheet without UDP rates uses its TCP rates, and says so only when that matters', () => {
  const sheet = sheetOf('vendor,model,tcp_sessions_per_s,tcp_packets_per_s', 'A,B,1000,10000');
  const { capacity, warnings, lineItems } = predict(sheet, preset('tp2'));
  expect(capacity.flowsPerSecond).toBeCloseTo(1 / (1 / 1000 + 1.8 / 10_000));
  expect(warnings.map(({ code }) => code)).toEqual(['borrowed-rate']);
  expect(lineItems.find(({ term }) => term === 'udp-first')?.origin).toBe('assumed');
  expect(predict(sheet, preset('tp4')).warnings).toEqual([]);
});

test('other IP protocols are priced like UDP', () => {
  const esp = profileOf('class,transport,flow_share,packets_per_flow,packet_bytes', 'vpn,esp,1,1,100');
  expect(predict(sonicWall, esp).capacity).toMatchObject({
    udpFlowsPerSecond: 0,
    otherFlowsPerSecond: expect.closeTo(90_000),
  });
});
