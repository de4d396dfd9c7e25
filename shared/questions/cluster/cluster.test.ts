import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pcap, type FrameSpec } from '../../../fixtures/testing/captures';
import { clusterOf, ONE_GIGABIT } from '../../../fixtures/testing/clusters';
import { device, ipsOf, preset, profileOf } from '../../../fixtures/testing/documents';
import { codesOf, importBytes } from '../../../fixtures/testing/importing';
import { PRESETS } from '../../catalogue/presets';
import { predict } from '../../explain/predict';
import { scenarioSchema } from '../../model/scenario';
import type { Profile } from '../../traffic/profile';
import { HASHES, RETURN_PATHS } from '../choices';
import { designOf } from './cluster';
import { clusterSettingsSchema } from './schema';
import { loadOf } from './size';

const SNORT = device('snort-2.9.1');
const WIKIPEDIA = preset('wikipedia-1');

/** Flows of 1,000-byte frames that last 100 s, each at this rate. */
const streams = (bitsPerSecond: number): Profile =>
  profileOf(
    'class,transport,flow_share,packets_per_flow,packet_bytes,duration_s',
    `udp_bulk,udp,1,${bitsPerSecond / 80},1000,100`,
  );

describe('a typed mix', () => {
  test('one sensor is enough up to the target, and then two are needed', () => {
    const at = (demandBitsPerSecond: number) => clusterOf(ONE_GIGABIT, streams(1e4), { demandBitsPerSecond });
    expect(at(700e6)).toMatchObject({
      sensors: 1,
      sensorsWithSpare: 2,
      workingSensorsAtLowEnd: 2,
      verdict: 'marginal',
    });
    expect(at(590e6)).toMatchObject({ sensors: 1, workingSensorsAtLowEnd: 1, verdict: 'fits' });
    expect(at(701e6).sensors).toBe(2);
  });

  test.for([
    ['wikipedia-1', 250e6],
    ['office', 200e6],
    ['campus', 220e6],
  ] as const)("on %s the busiest of 4 takes the paper's 1.11 to 1.15 times the mean", ([id, demandBitsPerSecond]) => {
    const { sensors, load } = clusterOf(SNORT, preset(id), { demandBitsPerSecond });
    expect(sensors).toBe(4);
    expect(load!.imbalance).toBeGreaterThan(1.11);
    expect(load!.imbalance).toBeLessThan(1.15);
  });

  test('the spare and the low end add to the count', () => {
    const scenario = { demandBitsPerSecond: 800e6 };
    expect(clusterOf(SNORT, WIKIPEDIA, scenario, { spare: true })).toMatchObject({
      sensors: 13,
      workingSensors: 12,
      workingSensorsAtLowEnd: 14,
    });
    expect(clusterOf(SNORT, WIKIPEDIA, scenario, { coverLowEnd: true })).toMatchObject({
      sensors: 14,
      verdict: 'fits',
    });
  });

  test('a flow that is too much for one sensor leaves no size', () => {
    const cluster = clusterOf(ONE_GIGABIT, streams(2e9), { demandBitsPerSecond: 10e9 });
    expect(cluster).toMatchObject({ sensors: null, sensorsWithSpare: null, load: null, verdict: 'no' });
    expect(cluster.obstacle).toEqual({
      cause: 'one-flow',
      bitsPerSecond: expect.closeTo(2e9, 0),
      utilisation: expect.closeTo(2),
    });
    expect(cluster.splitterBufferBytes).toBe(250e6);
  });

  test('more instances do not help one flow', () => {
    const { obstacle } = clusterOf(ONE_GIGABIT, streams(1.2e9), { demandBitsPerSecond: 12e9, instances: 16 });
    expect(obstacle).toMatchObject({ cause: 'one-flow', utilisation: expect.closeTo(1.2) });
  });

  test('heavy flows that may meet are a warning', () => {
    const cluster = clusterOf(ONE_GIGABIT, streams(550e6), { demandBitsPerSecond: 1100e6 });
    expect(cluster.load).toMatchObject({ utilisation: expect.closeTo(0.55), unluckyUtilisation: expect.closeTo(1.1) });
    expect(cluster.verdict).toBe('marginal');
    expect(codesOf(cluster)).toContain('unlucky-hash');
  });

  test('a fast flow that is rare, or of unknown speed, is a warning', () => {
    expect(codesOf(clusterOf(ONE_GIGABIT, streams(2e9), { demandBitsPerSecond: 1e8 }))).toContain('fast-flows');
    const large = profileOf('class,transport,flow_share,flow_bytes', 'http_text,tcp,1,1e10');
    expect(codesOf(clusterOf(ONE_GIGABIT, large, { demandBitsPerSecond: 5e9 }))).toContain('large-flows');
  });

  test('past 1,024 sensors there is no size, and without a demand no question', () => {
    const { sensors, obstacle } = clusterOf(SNORT, WIKIPEDIA, { demandBitsPerSecond: 100e9 });
    expect([sensors, obstacle?.cause]).toEqual([null, 'too-many-sensors']);
    expect(() => clusterOf(SNORT, WIKIPEDIA, {})).toThrow('Give the peak rate');
  });

  test('a flood that would swamp one sensor is shared among them all', () => {
    // It takes two sensors' time, which leaves a third of each of three.
    const { sensors, load } = clusterOf(ONE_GIGABIT, streams(1e4), {
      demandBitsPerSecond: 1e8,
      synFloodPerSecond: 250_000,
    });
    expect(sensors).toBe(3);
    expect(load!.sensorBitsPerSecond).toBeCloseTo(1e9 / 3, 0);
  });

  test('a cluster of one is as loaded as its prediction says', () => {
    const scenario = { demandBitsPerSecond: 50e6, synFloodPerSecond: 30_000, instances: 2, depthBytes: 700 };
    const { load } = clusterOf(ONE_GIGABIT, WIKIPEDIA, scenario);
    expect(load!.utilisations).toEqual([expect.closeTo(predict(ONE_GIGABIT, WIKIPEDIA, scenario).utilisation!, 9)]);
  });

  test('a ceiling binds each sensor, and no option lifts it', () => {
    const portBitsPerSecond = { value: 102e6, origin: 'measured', note: null } as const;
    const sheet = { ...ONE_GIGABIT, ceilings: { ...ONE_GIGABIT.ceilings, portBitsPerSecond } };
    const { load } = clusterOf(sheet, streams(1e4), { demandBitsPerSecond: 200e6 }, { localityBuffering: true });
    expect(load).toMatchObject({ limitedBy: 'ports', sensorBitsPerSecond: expect.closeTo(100e6, 0) });
    expect(load!.utilisations).toHaveLength(4);
  });

  test('the options leave a firewall alone, and say so', () => {
    const cluster = clusterOf(
      device('sonicwall-e5500'),
      preset('tp1'),
      { demandBitsPerSecond: 2e9 },
      { earlyFiltering: true },
    );
    expect(cluster).toMatchObject({ sensors: 4, options: [] });
    expect(codesOf(cluster)).toEqual(['options-unused']);
  });

  test('an upper bound on a sensor settles nothing', () => {
    const cluster = clusterOf(SNORT, WIKIPEDIA, { demandBitsPerSecond: 250e6, tlsShare: 0.5 });
    expect(cluster).toMatchObject({ verdict: 'unknown', workingSensorsAtLowEnd: null, sensor: { isUpperBound: true } });
  });
});

describe('a capture', () => {
  /** 8 ms a packet: 1 Mbit/s. */
  const SLOW = ipsOf('udp_bulk,8000,8000,0');

  /** 250 frames of 1,000 bytes in a second, which is 2 Mbit/s. */
  function capture(endsOf: (packet: number) => FrameSpec): Promise<Profile> {
    const frames = Array.from({ length: 250 }, (_, at): FrameSpec => ({
      protocol: 'udp',
      payload: 954,
      seconds: at / 249,
      ...endsOf(at),
    }));
    return importBytes(pcap(frames));
  }

  test('one address pair can be too much, where its flows are not', async () => {
    const traffic = await capture((at) => ({ clientPort: 40_000 + (at % 50) }));
    const byPair = clusterOf(SLOW, traffic, { sizeFor: 'mean' }, { hash: 'address-pair' });
    expect(byPair.obstacle).toMatchObject({ cause: 'one-address-pair', utilisation: expect.closeTo(2) });
    const byFlow = clusterOf(SLOW, traffic, { sizeFor: 'mean' });
    expect(byFlow).toMatchObject({ sensors: 4, workingSensorsByOtherHash: null, flows: { from: 'recording' } });
    expect(byPair.workingSensorsByOtherHash).toBe(4);
    expect(codesOf(byFlow)).toContain('hash-matters');
  });

  test('an elephant weighs by what it costs, not by its bytes', async () => {
    const traffic = await capture((at) => (at % 2 ? { client: at, serverPort: 53 } : {}));
    const withElephantAt = (cost: number) =>
      clusterOf(ipsOf(`udp_bulk,1,${cost},0`, 'dns,1,8000,0'), traffic, { sizeFor: 'mean' });
    expect(withElephantAt(8000).obstacle).toMatchObject({ cause: 'one-flow', utilisation: expect.closeTo(1) });
    expect(withElephantAt(80).sensors).toBe(2);
  });

  test('a peak is held against the cluster, not against one sensor', async () => {
    // Four seconds of 2 Mbit/s, or with the last at 8, in flows of one packet.
    const warningOn = async (last: number) => {
      const times = [250, 250, 250, last].flatMap((count, second) =>
        Array.from({ length: count }, (_, at) => second + at / count),
      );
      const frames = times.map((seconds, at): FrameSpec => ({
        protocol: 'udp',
        payload: 954,
        seconds,
        clientPort: 20_000 + at,
      }));
      const { warnings, load } = clusterOf(SLOW, await importBytes(pcap(frames)), { sizeFor: 'mean' });
      return { load, message: warnings.find(({ code }) => code === 'peak-overload')?.message };
    };
    expect((await warningOn(250)).message).toBeUndefined();
    const { load, message } = await warningOn(1000);
    expect(Number(/busiest sensor to about (\d+)/.exec(message!)?.[1])).toBeCloseTo(
      (100 * load!.utilisation * 8) / 3.5,
      -1,
    );
  });

  test('a larger demand is more flows, not larger ones', async () => {
    const cluster = clusterOf(ONE_GIGABIT, await capture(() => ({})), { demandBitsPerSecond: 2.2e9 });
    expect(cluster).toMatchObject({ sensors: 4, flows: { recordingScale: expect.closeTo(1100) } });
    expect(codesOf(cluster)).toEqual(expect.arrayContaining(['scaled-recording', 'dominant-flow']));
  });
});

describe('for any device, mix, demand and options', () => {
  const cases = fc.record({
    sheet: fc.constantFrom(
      ...['snort-2.9.1', 'suricata-7.0.10', 'sonicwall-e5500', 'fortinet-fortigate-40f-ips'].map(device),
    ),
    traffic: fc.constantFrom(...PRESETS.map(({ document }) => document), streams(2e7)),
    multiple: fc.double({ min: 0.01, max: 8, noNaN: true }),
    targetUtilisation: fc.double({ min: 0.3, max: 1, noNaN: true }),
    synFloodPerSecond: fc.constantFrom(null, 20_000),
    settings: fc.record({
      hash: fc.constantFrom(...HASHES),
      returnPath: fc.constantFrom(...RETURN_PATHS),
      earlyFiltering: fc.boolean(),
      localityBuffering: fc.boolean(),
    }),
  });

  test('the size is the smallest that fits', () => {
    fc.assert(
      fc.property(cases, ({ sheet, traffic, multiple, settings, ...rest }) => {
        const demandBitsPerSecond = multiple * predict(sheet, traffic).capacity.bitsPerSecond;
        const scenario = scenarioSchema.parse({ ...rest, demandBitsPerSecond });
        const { sensors } = clusterOf(sheet, traffic, scenario, settings);
        const design = designOf({ device: sheet, traffic, scenario }, clusterSettingsSchema.parse(settings));
        const fitting = Array.from({ length: sensors ?? 30 }, (_, at) => at + 1).filter(
          (size) => loadOf(design, size).utilisation <= rest.targetUtilisation * (1 + 1e-12),
        );
        expect(fitting).toEqual(sensors === null ? [] : [sensors]);
      }),
      { numRuns: 40 },
    );
  });

  test('a cluster never beats n times one sensor', () => {
    fc.assert(
      fc.property(
        cases,
        fc.integer({ min: 1, max: 100 }),
        ({ sheet, traffic, multiple, synFloodPerSecond }, sensors) => {
          const one = predict(sheet, traffic).capacity.bitsPerSecond;
          const scenario = scenarioSchema.parse({ demandBitsPerSecond: multiple * one, synFloodPerSecond });
          const design = designOf({ device: sheet, traffic, scenario }, clusterSettingsSchema.parse({}));
          expect(loadOf(design, sensors).capacityBitsPerSecond).toBeLessThanOrEqual(sensors * one * (1 + 1e-9));
        },
      ),
      { numRuns: 100 },
    );
  });
});

test('growth, which a cluster is not sized for, is warned of', () => {
  const { warnings } = clusterOf(device('snort-2.9.1'), preset('tp1'), { demandBitsPerSecond: 1e6, yearlyGrowth: 0.5 });
  expect(warnings.map(({ code }) => code)).toContain('growth-ignored');
});
