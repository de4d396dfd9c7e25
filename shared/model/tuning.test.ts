import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { browsing, pcap } from '../../fixtures/testing/captures';
import { device, ipsOf, preset, profileOf, sheetOf } from '../../fixtures/testing/documents';
import { codesOf, importBytes } from '../../fixtures/testing/importing';
import { sumBy } from '../base/collections';
import type { IpsCosts } from '../devices/costs';
import type { Sheet } from '../devices/sheet';
import { predict } from '../explain/predict';
import { predictionCsv } from '../explain/prediction-csv';
import { summarise } from '../explain/summary';
import { predictionSchema } from './prediction';
import type { ScenarioInput } from './scenario';

const snort = device('snort-2.9.1');
const suricata = device('suricata-7.0.10');
const derived = device('fortinet-fortigate-40f-ips');
/** 44,922 bytes, in 32 data packets with 32 control packets. */
const page = preset('wikipedia-1');
const PAGE_MICROSECONDS = 32 * (3.7 + 67.24 * 1.54);

const flowsOf = (bytes: number, row = 'http_text,tcp') =>
  profileOf('class,transport,flow_share,flow_bytes,segment_bytes', `${row},1,${bytes},1000`);
const withIps = (sheet: Sheet, change: Partial<IpsCosts>): Sheet => ({ ...sheet, ips: { ...sheet.ips!, ...change } });
const microseconds = (sheet: Sheet, scenario: ScenarioInput, profile = page) =>
  1e6 * predict(sheet, profile, scenario).secondsPerFlow;
const bits = (sheet: Sheet, scenario: ScenarioInput, profile = page) =>
  predict(sheet, profile, scenario).capacity.bitsPerSecond;
const gain = (sheet: Sheet, scenario: ScenarioInput, profile = page) =>
  bits(sheet, scenario, profile) / bits(sheet, {}, profile);
const origin = 'measured' as const;

describe('depth for each packet', () => {
  test.for([
    [362, 3.7 + 63.54 * 0.25 + 36.3096 * 0.022_625, 0.75],
    [724, 3.7 + 63.54 * 0.5 + 36.3096 * 0.045_25, 0.5],
    [1448, 67.24 + 36.3096 * 0.0905, 0],
    [8000, 67.24 + 36.3096 * 0.5, 0],
    [16_000, 103.5496, 0],
    [1e6, 103.5496, 0],
  ] as const)('%i bytes', ([depthBytes, dataPacketMicroseconds, payloadShare]) => {
    for (const sheet of [snort, ipsOf('http_text,3.7,67.24,0.54')]) {
      expect(microseconds(sheet, { depthBytes })).toBeCloseTo(32 * (3.7 + dataPacketMicroseconds), 6);
      expect(predict(sheet, page, { depthBytes }).uninspected).toEqual({
        isLowerBound: false,
        payloadShare: expect.closeTo(payloadShare, 9),
        streamShare: expect.closeTo(Math.max(0, 1 - depthBytes / 16_000), 9),
      });
    }
  });

  test('a short flow is its own chunk, and one within the depth is inspected whole', () => {
    expect(microseconds(ipsOf('http_text,0,10,1'), { depthBytes: 2000 }, flowsOf(4000))).toBeCloseTo(4 * 15);
    expect(gain(snort, { depthBytes: 500 }, flowsOf(500))).toBeCloseTo(1, 9);
  });

  test("a sheet's points override the formula", () => {
    const depthPoints = [
      { depthBytes: 1000, relativeCost: 0.4, origin },
      { depthBytes: 3000, relativeCost: 0.8, origin },
    ];
    const sheet = withIps(snort, { depthPoints });
    expect(gain(sheet, { depthBytes: 2000 })).toBeCloseTo(1 / 0.6);
    expect(gain(sheet, { depthBytes: 10 })).toBeCloseTo(1 / 0.4);
    expect(gain(sheet, { depthBytes: 1e6 })).toBe(1);
  });
});

describe('depth for each flow', () => {
  test('packets beyond it cost what control packets do', () => {
    const sheet = withIps(ipsOf('http_text,1,10,1'), { depthApplies: 'per-flow' });
    expect(microseconds(sheet, { depthBytes: 2000 }, flowsOf(10_000))).toBeCloseTo(11 * 1 + 2 * 20 + 8 * 1);
  });

  test('it cuts the depth steps and the rescan short', () => {
    const { lineItems, uninspected } = predict(suricata, flowsOf(200_000), { depthBytes: 10_000 });
    const quantities = Object.fromEntries(lineItems.map(({ term, quantityPerFlow }) => [term, quantityPerFlow]));
    expect(quantities).toMatchObject({ data: 200, 'depth-packet': 10, 'depth-byte': 10_000, rescan: 50_000 });
    expect(uninspected?.payloadShare).toBeCloseTo(0.95);
  });

  test('it leaves UDP alone', () => {
    const stream = flowsOf(200_000, 'udp_bulk,udp');
    expect(gain(suricata, { depthBytes: 1000 }, stream)).toBeCloseTo(1, 9);
    expect(predict(suricata, stream, { depthBytes: 1000 }).uninspected?.payloadShare).toBe(0);
  });

  test('one beyond the measured depth gives only an upper bound, where flows are that long', () => {
    const scenario = { depthBytes: 1e7, demandBitsPerSecond: 1e6 };
    const long = predict(suricata, flowsOf(2e6), scenario);
    expect(long).toMatchObject({ isUpperBound: true, verdict: 'unknown' });
    expect(codesOf(long)).toContain('depth-unpriced');
    expect(predict(suricata, flowsOf(1e5), scenario).verdict).toBe('fits');
  });
});

describe('rules', () => {
  test.for([
    [0, 0.3],
    [1487, 0.72],
    [2974, 0.86],
    [5948, 1],
    [5948 + 766, 1.06],
  ] as const)('%i of them cost %f times as much', ([ipsRules, factor]) => {
    expect(microseconds(snort, { ipsRules })).toBeCloseTo(factor * PAGE_MICROSECONDS, 6);
  });

  test("a borrowed curve is flagged, and a sheet's own points come first", () => {
    expect(predict(snort, page, { ipsRules: 100 }).lineItems.map((item) => item.origin)).not.toContain('measured');
    const sheet = withIps(snort, { rules: 2000, rulePoints: [{ rules: 1000, relativeCost: 0.5, origin }] });
    expect(gain(sheet, { ipsRules: 1500 })).toBeCloseTo(1 / 0.75);
    expect(gain(sheet, { ipsRules: 500 })).toBeCloseTo(1 / (0.5 * 0.86));
  });

  test('a sheet without a rule count cannot be scaled', () => {
    const sheet = ipsOf('http_text,1,10,1');
    expect(gain(sheet, { ipsRules: 10 })).toBe(1);
    expect(codesOf(predict(sheet, page, { ipsRules: 10 }))).toEqual(['ips-rules-ignored']);
  });
});

describe('instances', () => {
  test('two give 1.8 times and four 3.4, but one flow gets no more', () => {
    for (const sheet of [snort, suricata]) {
      expect([2, 4].map((instances) => gain(sheet, { instances }))).toEqual([expect.closeTo(1.8), expect.closeTo(3.4)]);
      expect(predict(sheet, page, { instances: 4 }).singleFlow).toEqual(predict(sheet, page).singleFlow);
    }
    const extrapolates = (instances: number) =>
      predict(snort, page, { instances }).assumptions.some(({ message }) => message.includes('extrapolated'));
    expect([2, 3].map(extrapolates)).toEqual([false, true]);
  });

  test("they stop at the sheet's cores, or its last point", () => {
    expect(gain({ ...snort, cores: 2 }, { instances: 8 })).toBeCloseTo(1.8);
    expect(codesOf(predict({ ...snort, cores: 2 }, page, { instances: 8 }))).toEqual(['instances-capped']);
    const sheet = withIps(snort, { instancePoints: [{ instances: 5, speedUp: 3, origin }] });
    expect([3, 9].map((instances) => gain(sheet, { instances }))).toEqual([expect.closeTo(2), expect.closeTo(3)]);
  });

  test('they do not speed up the firewall in the same box', () => {
    const { firewall } = sheetOf('vendor,model,tcp_sessions_per_s,tcp_packets_per_s', 'A,B,100000,100000');
    expect(microseconds({ ...snort, firewall }, { instances: 2 })).toBeCloseTo(64 * 10 + PAGE_MICROSECONDS / 1.8);
  });
});

test('a trusted share pays only the control-packet cost', () => {
  const scenario = { bypass: [{ class: 'HTTP text', share: 0.25 }] };
  expect(microseconds(snort, scenario)).toBeCloseTo(0.75 * PAGE_MICROSECONDS + 0.25 * 64 * 3.7);
  const prediction = predict(snort, page, { ...scenario, depthBytes: 724 });
  expect(summarise(prediction).headlines[1]).toMatchObject({ label: 'Left uninspected', figure: '62.5%' });
  expect(predictionCsv({ sheet: snort, profile: page, prediction }).rows).toContainEqual(
    expect.objectContaining({ record: 'uninspected', item: 'payload', share_fraction: expect.closeTo(0.625) }),
  );
});

test('settings that change nothing are warned of', () => {
  expect(codesOf(predict(device('sonicwall-e5500'), page, { depthBytes: 100 }))).toContain('tuning-ignored');
  expect(codesOf(predict(snort, page, { bypass: [{ class: 'tsl', share: 1 }] }))).toEqual(['bypass-ignored']);
  expect(codesOf(predict(derived, page, { instances: 2 }))).toContain('instances-capped');
  expect(gain(derived, { instances: 2 })).toBe(1);
});

test('the peaks of a recording follow the tuning', async () => {
  const profile = await importBytes(pcap(browsing()));
  const bypass = profile.classes.slice(0, 1).map(({ name }) => ({ class: name, share: 0.5 }));
  for (const sheet of [snort, suricata]) {
    const tuned = predict(sheet, profile, { sizeFor: 'busiest', instances: 2, depthBytes: 20, ipsRules: 999, bypass });
    expect(tuned.peaks!.busiest.utilisation! / tuned.utilisation!).toBeCloseTo(1, 6);
    expect(tuned.utilisation).toBeLessThan(predict(sheet, profile, { sizeFor: 'busiest' }).utilisation! / 1.8);
  }
});

describe('whatever the sheet and the settings', () => {
  const count = (max: number) => fc.integer({ min: 1, max });
  const depths = fc.oneof(count(2000), count(20_000), count(2e6));
  const relativeCost = count(200).map((percent) => percent / 100);
  const common = { relativeCost, origin: fc.constant(origin) };
  const points = fc.record({
    depthApplies: fc.constantFrom('per-packet' as const, 'per-flow' as const),
    depthPoints: fc.array(fc.record({ depthBytes: depths, ...common }), { maxLength: 3 }),
    rulePoints: fc.array(fc.record({ rules: fc.nat(30_000), ...common }), { maxLength: 3 }),
  });
  const own = fc.constantFrom(snort, suricata, ipsOf('http_text,20,5,0.5', 'udp_bulk,,3,'));
  const sheets = fc.oneof(
    fc.constant(derived),
    own,
    fc.tuple(own, points).map(([sheet, change]) => withIps(sheet, change)),
  );
  const profiles = fc.constantFrom(page, preset('office'), preset('tp2'), flowsOf(3e6));
  const scenarios = fc.record({
    terms: fc.constantFrom('extended' as const, 'published' as const),
    instances: fc.option(count(8)),
    depthBytes: fc.option(depths),
    ipsRules: fc.option(fc.nat(30_000)),
    synFloodPerSecond: fc.option(count(100)),
    bypass: fc.array(fc.record({ class: fc.constant('http_text'), share: fc.nat(10).map((tenths) => tenths / 10) }), {
      maxLength: 1,
    }),
  });

  test.for(['depthBytes', 'ipsRules'] as const)('raising %s never raises capacity', (field) => {
    fc.assert(
      fc.property(sheets, profiles, scenarios, depths, depths, (sheet, profile, scenario, less, step) => {
        const at = (value: number) => bits(sheet, { ...scenario, [field]: value }, profile);
        expect(at(less + step)).toBeLessThanOrEqual(at(less) * (1 + 1e-9));
      }),
    );
  });

  test('a prediction adds up, and stays within a datasheet figure', () => {
    fc.assert(
      fc.property(sheets, profiles, scenarios, (sheet, profile, scenario) => {
        const { lineItems, range } = predictionSchema.parse(predict(sheet, profile, scenario));
        expect(sumBy(lineItems, ({ share }) => share)).toBeCloseTo(1, 9);
        expect(range.highBitsPerSecond).toBeLessThanOrEqual(
          (sheet.datasheet?.ipsBitsPerSecond ?? Infinity) * (1 + 1e-9),
        );
      }),
    );
  });
});

test('what a datasheet device leaves uninspected is only a lower bound', () => {
  const of = (id: string) => predict(device(id), preset('office'), { depthBytes: 64_000 }).uninspected?.isLowerBound;
  expect([of('fortinet-fortigate-40f-ips'), of('suricata-7.0.10')]).toEqual([true, false]);
});
