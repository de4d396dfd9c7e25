import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pcap } from '../../../fixtures/testing/captures';
import { preset, profileOf } from '../../../fixtures/testing/documents';
import { importBytes } from '../../../fixtures/testing/importing';
import { scenarioSchema, type ScenarioInput } from '../../model/scenario';
import type { Profile } from '../../traffic/profile';
import { sensorAnswer } from './answer';
import { PLATFORMS } from './platforms';
import { ruleLimits, scored } from './schaelicke';
import { PLATFORM_IDS, sensorCapacitySchema, sensorSettingsSchema, type PlatformId } from './schema';

/** Tables 2 and 3 of the paper, typed apart from the shipped file. */
const SIZES = [64, 512, 1000, 1452];
const TABLES: [PlatformId, header: number[], payload: number[]][] = [
  ['pentium-pro-180', [0, 0, 43, 109], [0, 0, 3, 5]],
  ['pentium-iii-600', [0, 209, 321, 362], [0, 21, 33, 37]],
  ['pentium-iii-800', [0, 378, 590, 693], [0, 38, 50, 57]],
  ['celeron-1200', [101, 560, 667, 722], [27, 71, 88, 95]],
  ['pentium-4-1800', [0, 251, 291, 328], [0, 64, 87, 97]],
  ['dual-xeon-2400', [189, 472, 507, 543], [94, 140, 191, 217]],
];
const CELLS = TABLES.flatMap(([platform, header, payload]) =>
  SIZES.map((size, at) => ({ platform, size, header: header[at]!, payload: payload[at]! })),
);

const mixOf = (payload: number): Profile =>
  profileOf('class,transport,flow_share,packets_per_flow,packet_bytes', `other,tcp,1,1000,${payload + 70}`);
/** At layer 2, of a full 100 Mbit/s link as it was tested. */
const testedRate = (payload: number): number =>
  payload === 64 ? 64_000 * 134 * 8 : (1e8 * (payload + 70)) / (payload + 90);

function ask(traffic: Profile, settings: object, scenario: ScenarioInput = {}) {
  return sensorAnswer({ traffic, scenario: scenarioSchema.parse(scenario) }, sensorSettingsSchema.parse(settings))
    .result;
}
const at = (payload: number, load: number, settings: object = {}) =>
  ask(mixOf(payload), settings, { demandBitsPerSecond: load * testedRate(payload) });
const codes = ({ warnings }: ReturnType<typeof ask>) => warnings.map(({ code }) => code);
const own = (...points: number[][]) => ({
  model: 'Mine',
  linkBitsPerSecond: 1e8,
  points: points.map(([payloadBytes, maxHeaderRules, maxPayloadRules]) => ({
    payloadBytes,
    maxHeaderRules,
    maxPayloadRules,
  })),
});

describe.each(CELLS.filter(({ header }) => header > 0))(
  '$platform at $size bytes',
  ({ platform, size, header, payload }) => {
    test('comes back from the model, and from a typed mix that fills the link', () => {
      const limits = ruleLimits(scored(PLATFORMS[platform].envelope), size);
      expect(limits).toEqual({ maxHeaderRules: header, maxPayloadRules: payload });
      for (const result of [at(size, 1, { platform }), ask(mixOf(size), { platform })]) {
        expect(result.capacity).toEqual({ headerRules: header, payloadRules: payload });
        expect(result.warnings).toEqual([]);
      }
      expect(at(size, 1, { platform, headerRules: header })).toMatchObject({ utilisation: 1, verdict: 'marginal' });
      expect(at(size, 1, { platform, payloadRules: payload + 1 }).verdict).toBe('no');
    });
  },
);

test.each(CELLS.filter(({ header }) => header === 0))(
  '$platform loses $size-byte packets with no rules',
  ({ platform, size }) => {
    const result = at(size, 1, { platform, headerRules: 0 });
    expect(result).toMatchObject({ capacity: { headerRules: 0, payloadRules: 0 }, utilisation: null, verdict: 'no' });
    expect(result.smallPackets.outcome).toBe('swamped-without-rules');
    expect(codes(result)).toEqual(['loses-without-rules']);
  },
);

test('claims no rate below the smallest size that was sustained, however light the load', () => {
  const unknown = { capacity: { headerRules: null, payloadRules: null }, utilisation: null, verdict: 'unknown' };
  expect(at(511, 0.01, { platform: 'pentium-iii-600', headerRules: 1 })).toMatchObject(unknown);
  expect(at(64, 0.5, { platform: 'pentium-iii-600', headerRules: 1 })).toMatchObject(unknown);
  expect(at(10, 0.01, { headerRules: 1 })).toMatchObject(unknown);
});

test('interpolates between sizes, and gives both ends of the range at half the load', () => {
  // Halfway from 1000 to 1452 bytes: H = 525 and P = 204. The rules come to 1 + 0.5.
  const result = at(1226, 0.5, { headerRules: 525, payloadRules: 102 });
  expect(result.utilisation).toBeCloseTo(0.75, 9);
  expect(result.hopefulUtilisation).toBeCloseTo(0.5 * (0.45 + 0.825), 9);
  expect(result).toMatchObject({
    verdict: 'marginal',
    capacity: { headerRules: 1050, payloadRules: 408 },
    capacityWithinTarget: { headerRules: 735, payloadRules: 285 },
    hopefulCapacity: { headerRules: 1479, payloadRules: 574 },
  });
  expect(at(1226, 0.5, { headerRules: 735 }).verdict).toBe('fits');
  expect(at(1226, 0.5, { headerRules: 1480 }).verdict).toBe('no');
  expect(at(1226, 0.5, { headerRules: 1 }).utilisation).toBeCloseTo(0.5, 9);
});

test('above the tested packet rate, it can rule a sensor out but not in', () => {
  const result = at(1000, 1.5, { headerRules: 10 });
  expect(result).toMatchObject({ capacity: { headerRules: null }, verdict: 'unknown' });
  expect(codes(result)).toEqual(['above-tested-load']);
  expect(at(1000, 3, { headerRules: 10 }).verdict).toBe('no');
  expect(ask(mixOf(1452), {}, { demandBitsPerSecond: 98.7e6 }).capacity.headerRules).toBe(543);
});

test('payloads above the measured ones get no more header rules, and no more bytes searched', () => {
  // 217 × (1452 / 1542) / (8910 / 9000) = 206.4
  const result = at(8910, 1, { payloadRules: 400 });
  expect(result).toMatchObject({ capacity: { headerRules: 543, payloadRules: 206 }, verdict: 'unknown' });
  expect(codes(result)).toEqual(['outside-measurements']);
});

test('a sensor that sustained header rules but no payload rule', () => {
  const envelope = own([512, 40, 0]);
  expect(at(512, 1, { envelope, payloadRules: 1 })).toMatchObject({ utilisation: null, verdict: 'no' });
  expect(at(512, 0.5, { envelope, payloadRules: 1 })).toMatchObject({
    capacity: { headerRules: 80, payloadRules: null },
    verdict: 'unknown',
  });
});

test('says whether small packets would swamp it', () => {
  const outcome = (settings: object) => at(1000, 0.1, settings).smallPackets.outcome;
  expect(outcome({ headerRules: 94, payloadRules: 47 })).toBe('holds');
  expect(outcome({ headerRules: 95, payloadRules: 47 })).toBe('swamped');
  expect(outcome({})).toBe('unknown');
  expect(outcome({ envelope: own([512, 40, 4]), headerRules: 1 })).toBe('unknown');
});

test('gives the normalised scores and the platform effects', () => {
  const { points, platformEffects } = at(1000, 1);
  expect(points[0]).toMatchObject({ headerRulePacketsPerSecond: 12_096_000, payloadRuleBytesPerSecond: 385_024_000 });
  expect(points[2]!.headerRulePacketsPerSecond).toBeCloseTo(5_814_220.2, 0);
  const ranges = platformEffects.map(({ headerRules, payloadRules }) =>
    [headerRules, payloadRules].flatMap(Object.values),
  );
  expect(ranges).toEqual([
    [0.05, 0.38, 0.034, 0.14],
    [0.076, 0.16, 0.05, 0.15],
  ]);
});

test('takes flow rates as the demand, and a full link where there is none', () => {
  const rates = profileOf('class,transport,flows_per_s,packets_per_flow,packet_bytes', 'other,tcp,5,1000,1070');
  expect(ask(rates, {}).demand).toMatchObject({ from: 'traffic', packetsPerSecond: 5000, meanPayloadBytes: 1000 });
  expect(ask(preset('office'), {})).toMatchObject({ demand: { from: 'tested-link' }, linkLoad: 1, verdict: null });
});

test('sizes a recording for its busiest moment when asked to, and never for its mean unasked', async () => {
  const steady = Array.from({ length: 41 }, (_, seconds) => ({ seconds, payload: 100 }));
  const burst = Array.from({ length: 99 }, () => ({ seconds: 10.5, payload: 1100 }));
  const recording = await importBytes(pcap([...steady, ...burst].toSorted((a, b) => a.seconds - b.seconds)));
  expect(ask(recording, {}).demand.from).toBe('tested-link');
  const { demand } = ask(recording, {}, { sizeFor: 'busiest' });
  expect(demand).toMatchObject({ from: 'traffic', packetsPerSecond: 100, meanPayloadBytes: 1090 });
  const doubled = ask(recording, {}, { sizeFor: 'busiest', demandBitsPerSecond: 2 * demand.bitsPerSecond });
  // The whole mix has smaller packets than the burst, so at the same bit rate it is the harder.
  expect(doubled.demand.packetsPerSecond).toBeCloseTo((2 * (99 * 1158 + 158) * 140) / (99 * 1158 + 41 * 158));
  expect(ask(recording, {}, { sizeFor: 'p95' }).demand.packetsPerSecond).toBeCloseTo(140 / 40);
});

test('more rules or more load never lowers the utilisation, and the range is in order', () => {
  const int = (min: number, max: number) => fc.integer({ min, max });
  fc.assert(
    fc.property(
      fc.constantFrom(...PLATFORM_IDS),
      int(1000, 1452),
      int(1, 300),
      int(0, 2000),
      int(0, 200),
      (platform, size, percent, headerRules, payloadRules) => {
        const settings = { platform, headerRules, payloadRules };
        const result = sensorCapacitySchema.parse(at(size, percent / 100, settings));
        expect(result.hopefulUtilisation).toBeLessThanOrEqual(result.utilisation! * (1 + 1e-12));
        expect(at(size, percent / 90, settings).utilisation).toBeGreaterThanOrEqual(result.utilisation!);
        expect(
          at(size, percent / 100, { ...settings, headerRules: headerRules + 9 }).utilisation,
        ).toBeGreaterThanOrEqual(result.utilisation!);
      },
    ),
  );
});
