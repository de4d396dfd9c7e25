import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pcap } from '../../../fixtures/testing/captures';
import { device, ipsOf, preset, profileOf, sheetOf } from '../../../fixtures/testing/documents';
import { importBytes } from '../../../fixtures/testing/importing';
import { CATALOGUE } from '../../catalogue/devices';
import { PRESETS } from '../../catalogue/presets';
import type { Sheet } from '../../devices/sheet';
import { predict } from '../../explain/predict';
import { scenarioSchema, type ScenarioInput } from '../../model/scenario';
import { chainAnswer } from './answer';
import { chainSchema, chainSettingsSchema } from './schema';

/** Frames of 10,000 bits, so that the firewall carries 1 Gbit/s and the IPS 400 Mbit/s. */
const MIX = profileOf(
  'class,transport,flow_share,packets_per_flow,packet_bytes,control_packets',
  'http_text,tcp,1,100,1250,6',
);
const FIREWALL = sheetOf('vendor,model,tcp_sessions_per_s,tcp_packets_per_s', 'Test,Wall,100000,100000');
const IPS = ipsOf('http_text,25,25,0');
/** It does not price the mix's class, so its figure is a lower bound. */
const VAGUE_IPS = ipsOf('smtp,25,25,0');

function chain(first: Sheet, otherDevice: Sheet | null, scenario: ScenarioInput = {}, settings = {}, traffic = MIX) {
  const subject = { device: first, traffic, scenario: scenarioSchema.parse(scenario) };
  return chainSchema.parse(chainAnswer(subject, chainSettingsSchema.parse({ otherDevice, ...settings })).result);
}
const near = (value: number) => expect.closeTo(value, value > 1e6 ? 0 : 9);

test('the box that fills first is the bottleneck, and its share moves it', () => {
  expect(chain(FIREWALL, IPS, { demandBitsPerSecond: 200e6 })).toMatchObject({
    capacity: { bitsPerSecond: near(400e6), packetsPerSecond: expect.closeTo(40_000) },
    range: { lowBitsPerSecond: near(240e6), highBitsPerSecond: near(460e6) },
    bottleneck: 'otherDevice',
    isBottleneckCertain: true,
    limitedBy: 'cpu',
    verdict: 'fits',
    stages: [{ utilisation: near(0.2) }, { utilisation: near(0.5) }],
    warnings: [],
  });
  // The IPS now fills at 1.25 Gbit/s, but at 0.6 times that at its low end: as low as the firewall's 750 Mbit/s.
  expect(chain(FIREWALL, IPS, { demandBitsPerSecond: 800e6 }, { otherDeviceShare: 0.32 })).toMatchObject({
    capacity: { bitsPerSecond: near(1e9) },
    range: { lowBitsPerSecond: near(750e6), highBitsPerSecond: near(1.1e9) },
    bottleneck: 'device',
    isBottleneckCertain: false,
    verdict: 'marginal',
    stages: [
      {},
      { capacity: { bitsPerSecond: near(400e6) }, fillsAtBitsPerSecond: near(1.25e9), utilisation: near(0.64) },
    ],
  });
  expect(chain(FIREWALL, IPS, { demandBitsPerSecond: 500e6 }).verdict).toBe('no');
  expect(chain(FIREWALL, IPS)).toMatchObject({ verdict: null, utilisation: null });
});

test('asks for the other device', () => {
  expect(() => chain(FIREWALL, null)).toThrow('Choose the other device');
});

test.each([
  ['the firewall', FIREWALL, IPS, 0],
  ['the IPS', IPS, FIREWALL, 1],
])('rules go to the firewall and tuning to the IPS, with %s as the plan’s device', (_, first, second, wall) => {
  const { stages, warnings } = chain(first, second, { firewallRules: 500, instances: 2 });
  expect(stages[wall]!.scenario).toMatchObject({ firewallRules: 500, instances: null });
  expect(stages[1 - wall]).toMatchObject({
    scenario: { firewallRules: null },
    capacity: { bitsPerSecond: near(720e6) },
  });
  expect(warnings).toEqual([]);
});

test('tuning stays with the plan’s IPS where there are two, and rules that neither prices are reported', () => {
  const result = chain(IPS, IPS, { instances: 2, firewallRules: 500 });
  expect(result).toMatchObject({ bottleneck: 'otherDevice', capacity: { bitsPerSecond: near(400e6) } });
  expect(result.warnings.map(({ code }) => code)).toEqual(['rules-ignored']);
});

test('the other IPS has settings of its own, which its table and its CSV name', () => {
  const otherDeviceTuning = { instances: 3, bypass: [{ class: 'http_text', share: 0.25 }] };
  const { result, blocks, csv } = chainAnswer(
    { device: IPS, traffic: MIX, scenario: scenarioSchema.parse({ instances: 2 }) },
    chainSettingsSchema.parse({ otherDevice: IPS, otherDeviceTuning }),
  );
  // Two instances give 1.8 times, and three 2.6. A bypassed packet costs this IPS as much as any other.
  expect(result.stages.map(({ capacity }) => capacity.bitsPerSecond)).toEqual([near(720e6), near(1040e6)]);
  expect(blocks.find((block) => block.type === 'table')?.table.rows).toContainEqual([
    'Its IPS settings',
    'IPS instances: 2.',
    'IPS instances: 3. Bypassed: 25% of http_text.',
  ]);
  expect(csv.rows).toContainEqual(
    expect.objectContaining({ record: 'stage-other-device', item: 'IPS instances', note: '3' }),
  );
});

test("behind a firewall, its own settings come before the scenario's", () => {
  const { stages } = chain(FIREWALL, IPS, { instances: 2, depthBytes: 900 }, { otherDeviceTuning: { instances: 3 } });
  expect(stages[1]?.scenario).toMatchObject({ instances: 3, depthBytes: 900 });
});

test('says what a bypass leaves uninspected', () => {
  const { stages } = chain(FIREWALL, IPS, { bypass: [{ class: 'http_text', share: 0.25 }] });
  expect(stages.map(({ uninspected }) => uninspected?.payloadShare)).toEqual([undefined, near(0.25)]);
});

test('a flood reaches both boxes unless it is stopped', () => {
  const flood = { synFloodPerSecond: 20_000, demandBitsPerSecond: 1e6 };
  const fills = (settings: object) =>
    chain(FIREWALL, IPS, flood, settings).stages.map((stage) => stage.fillsAtBitsPerSecond);
  expect(fills({})).toEqual([near(800e6), near(200e6)]);
  expect(fills({ otherDeviceFloodShare: 0 })).toEqual([near(800e6), near(400e6)]);
  const drowned = chain(FIREWALL, IPS, { ...flood, synFloodPerSecond: 50_000 });
  expect(drowned).toMatchObject({ capacity: { bitsPerSecond: 0 }, utilisation: null, verdict: 'no' });
});

test('the box that has decryption on does it, and with no figure for it the chain is an upper bound', () => {
  const scenario = { tlsShare: 0.5, demandBitsPerSecond: 1e6 };
  const decrypting = chain(IPS, device('fortinet-fortigate-40f-tls'), scenario);
  expect(decrypting.stages.map((stage) => stage.scenario.tlsShare)).toEqual([null, 0.5]);
  expect(decrypting.verdict).toBe('fits');
  expect(chain(FIREWALL, IPS, scenario)).toMatchObject({
    bottleneck: 'otherDevice',
    isUpperBound: true,
    isBottleneckCertain: false,
    range: { lowBitsPerSecond: null },
    verdict: 'unknown',
  });
});

test('a lower bound cannot rule the chain out, but the other box can', () => {
  expect(chain(FIREWALL, VAGUE_IPS, { demandBitsPerSecond: 600e6 })).toMatchObject({
    isLowerBound: true,
    range: { highBitsPerSecond: near(1.1e9) },
    verdict: 'unknown',
  });
  expect(chain(FIREWALL, VAGUE_IPS, { demandBitsPerSecond: 1.2e9 }).verdict).toBe('no');
  expect(chain(FIREWALL, VAGUE_IPS, {}, { otherDeviceShare: 0.1 }).isLowerBound).toBe(false);
  expect(chain(FIREWALL, VAGUE_IPS, { tlsShare: 0.5 })).toMatchObject({ isLowerBound: false, isUpperBound: false });
});

test('growth runs out with the bottleneck', () => {
  const scenario = { demandBitsPerSecond: 50e6, yearlyGrowth: 1, demandDate: '2028-01-15' };
  expect(chain(FIREWALL, IPS, scenario, { otherDeviceShare: 0.5 }).growth?.runsOutOn).toMatch(/^2032-01/);
});

test('each box meets a recording at its own busiest moment, and at its share', async () => {
  const syns = Array.from({ length: 50 }, (_, at) => ({ seconds: 0.5, flags: 'S', client: at + 1 }));
  const data = Array.from({ length: 100 }, () => ({ seconds: 2.5, payload: 1442 }));
  const recording = await importBytes(
    pcap([{ seconds: 0, payload: 42 }, ...syns, ...data, { seconds: 9, payload: 42 }]),
  );
  const wall = sheetOf('vendor,model,tcp_sessions_per_s,tcp_packets_per_s', 'Test,Wall,100,100000');
  const ips = ipsOf('other,1,20000,0');
  // The SYNs take half of the firewall's second, and the data twice the IPS's.
  const busiest = chain(wall, ips, { sizeFor: 'busiest' }, { otherDeviceShare: 0.2 }, recording);
  expect(busiest.bottleneck).toBe('device');
  expect(busiest.stages.map(({ utilisation }) => utilisation)).toEqual([
    expect.closeTo(0.5, 2),
    expect.closeTo(0.4, 2),
  ]);
  expect(busiest.stages[1]!.fillsAtBitsPerSecond / busiest.capacity.bitsPerSecond).toBeCloseTo(0.5 / 0.4, 2);
  const codes = (otherDeviceShare: number) =>
    chain(wall, ips, {}, { otherDeviceShare }, recording).warnings.map(({ code }) => code);
  expect(codes(1)).toContain('peak-overload');
  expect(codes(0.2)).not.toContain('peak-overload');
});

test('a chain never beats either stage at its share, and fits only if both do', () => {
  const sheets = fc.constantFrom(...CATALOGUE.map(({ document }) => document));
  const shares = fc.integer({ min: 1, max: 100 }).map((percent) => percent / 100);
  const mixes = fc.constantFrom(...PRESETS.map(({ id }) => id)).map(preset);
  const demands = fc.integer({ min: 60, max: 100 }).map((tenths) => 10 ** (tenths / 10));
  fc.assert(
    fc.property(
      sheets,
      sheets,
      shares,
      shares,
      mixes,
      demands,
      (first, second, deviceShare, otherDeviceShare, mix, demand) => {
        const result = chain(first, second, { demandBitsPerSecond: demand }, { deviceShare, otherDeviceShare }, mix);
        const alone = (
          [
            [first, deviceShare],
            [second, otherDeviceShare],
          ] as const
        ).map(([sheet, share]) => {
          const { capacity, verdict } = predict(sheet, mix, { demandBitsPerSecond: demand * share });
          return { fillsAt: capacity.bitsPerSecond / share, verdict };
        });
        expect(result.capacity.bitsPerSecond / Math.min(...alone.map(({ fillsAt }) => fillsAt))).toBeCloseTo(1, 12);
        expect(result.stages.map(({ verdict }) => verdict)).toEqual(alone.map(({ verdict }) => verdict));
        expect(result.verdict === 'fits').toBe(alone.every(({ verdict }) => verdict === 'fits'));
      },
    ),
  );
});
