import { describe, expect, test } from 'vitest';
import { clusterOf, ONE_GIGABIT } from '../../../fixtures/testing/clusters';
import { device, ipsOf, preset, profileOf } from '../../../fixtures/testing/documents';
import { codesOf } from '../../../fixtures/testing/importing';
import type { Sheet } from '../../devices/sheet';
import { REFERENCE_TRAFFIC, type Profile } from '../../traffic/profile';
import type { ClusterSettings, OptionEffect } from './schema';
import {
  acknowledgementBytes,
  earlyFilteringCut,
  localityCut,
  mg1DelaySeconds,
  splitterMemoryBytes,
  tcpFlowBitsPerSecond,
} from './splitter';

const SNORT = device('snort-2.9.1');
const packets = (row: string): Profile =>
  profileOf('class,transport,flow_share,packets_per_flow,packet_bytes,control_packets', `http_text,tcp,1,${row}`);
/** As in the splitter paper's trace, 32% of the packets can be filtered. */
const BACKBONE = packets('100,700,32');

function effect(
  name: OptionEffect['name'],
  traffic: Profile,
  settings: Partial<ClusterSettings> = {},
  sheet: Sheet = SNORT,
): OptionEffect {
  return clusterOf(sheet, traffic, { demandBitsPerSecond: 250e6 }, settings).options.find(
    (option) => option.name === name,
  )!;
}

describe('the return path', () => {
  const gain = (traffic: Profile, acknowledgementFactor: number, sheet = SNORT): number =>
    effect('acknowledgements', traffic, { acknowledgementFactor }, sheet).gain;

  test('an acknowledgement of k packets has 14 + 2 + 4k bytes', () => {
    expect([1, 16, 128].map(acknowledgementBytes)).toEqual([20, 80, 528]);
  });

  test('acknowledging gains 45% on web pages, and is complete by 128', () => {
    // 72 packets and 69,040 bytes. At 256, 0.225 × (1 / 256 + 1,044 / 256 / 958.9) = 0.18% is left of the 45%.
    expect(gain(REFERENCE_TRAFFIC, 256)).toBeCloseTo(1.45 / 1.001836 - 1, 5);
    expect(gain(REFERENCE_TRAFFIC, 128)).toBeCloseTo(0.446, 3);
    expect(gain(REFERENCE_TRAFFIC, 16)).toBeCloseTo(0.428, 3);
    expect(gain(REFERENCE_TRAFFIC, 1)).toBeCloseTo(0.169, 3);
  });

  test('it gains most on small packets', () => {
    // The reference flow takes 4,659.8 µs, so a frame costs 14.56 µs and a byte 15.19 ns. Inspecting one takes 3.7 µs.
    expect(1 + gain(packets('2,64,2'), 256)).toBeCloseTo((3.7 + 14.562 + 0.972) / (3.7 + 0.1188), 2);
    // With one data packet in fifty, inspection takes 5.697 µs, and 94 bytes 1.427 µs.
    expect(1 + gain(packets('50,94,49'), 256)).toBeCloseTo(3.73, 2);
  });

  test("a sheet's own transmit costs are used, and dearer detection lowers the gain", () => {
    const sheetAt = (dataMicroseconds: number): Sheet => {
      const sheet = ipsOf(`http_text,1,${dataMicroseconds},0`);
      const cost = (value: number) => ({ value, origin: 'measured', note: null }) as const;
      return {
        ...sheet,
        ips: { ...sheet.ips!, transmitPerFrameSeconds: cost(4e-6), transmitPerByteSeconds: cost(1e-9) },
      };
    };
    // A packet of 1,000 bytes takes 5 µs to return, and a hundredth of a 420-byte acknowledgement 0.0442 µs.
    expect(gain(packets('10,1000,0'), 100, sheetAt(10))).toBeCloseTo(15 / 10.0442 - 1, 6);
    expect(gain(packets('10,1000,0'), 100, sheetAt(40))).toBeCloseTo(45 / 40.0442 - 1, 6);
    expect(effect('return-packets', packets('10,1000,0'), {}, sheetAt(10))).toMatchObject({ origin: 'derived' });
  });

  test('instances share the cost of returning packets', () => {
    const { options } = clusterOf(ONE_GIGABIT, REFERENCE_TRAFFIC, { demandBitsPerSecond: 1e9, instances: 4 });
    expect(options[0]).toMatchObject({ name: 'return-packets', gain: expect.closeTo(1 / 1.45 - 1, 9) });
  });

  test('its price is (k - 1) / packet rate', () => {
    const { delay } = clusterOf(
      ONE_GIGABIT,
      packets('10,1000,0'),
      { demandBitsPerSecond: 80e6 },
      { returnPath: 'acknowledgements', acknowledgementFactor: 101 },
    );
    expect(delay!.acknowledgementSeconds).toBeCloseTo(100 / 10_000, 9);
  });
});

describe('early filtering', () => {
  const cut = ({ gain }: OptionEffect): number => gain / (1 + gain);

  test("with the paper's own split of the time, it gives the paper's 7.9%", () => {
    expect(earlyFilteringCut({ cost: 1 - 42.66 / 45.67, packets: 1 - 8.7 / 10.1 }, 10.1 / 55.77)).toBeCloseTo(
      1 - 51.36 / 55.77,
      9,
    );
  });

  test('it is computed from the mix: 7.1% where the paper measured 7.9%', () => {
    const filtering = effect('early-filtering', BACKBONE);
    expect(filtering.filteredPacketShare).toBeCloseTo(0.32, 9);
    // 32 × 3.7 µs of 7,159.8 µs.
    expect(cut(filtering)).toBeCloseTo(0.82 * (118.4 / 7159.77) + 0.18 * 0.32, 6);
    expect(cut(filtering)).toBeCloseTo(0.071, 3);
    expect(effect('early-filtering', preset('imix')).gain).toBe(0);
    expect(cut(effect('early-filtering', BACKBONE, { headerRuleShare: 0.5 }))).toBeCloseTo(cut(filtering) / 2, 9);
  });

  test('a sheet that times the whole engine saves only its own control cost', () => {
    const whole: Sheet = { ...SNORT, ips: { ...SNORT.ips!, timed: 'whole-engine' } };
    expect(cut(effect('early-filtering', BACKBONE, {}, whole))).toBeCloseTo(118.4 / 7159.77, 6);
  });

  test('it warns about reassembly', () => {
    expect(codesOf(clusterOf(SNORT, BACKBONE, { demandBitsPerSecond: 1e8 }, { earlyFiltering: true }))).toContain(
      'filtered-acks',
    );
  });
});

describe('locality buffers', () => {
  test.for([
    [4, 16, 256, 1 - 41.61 / 47.27],
    [1, 16, 256, 0.138],
    [8, 16, 256, 0.114],
    [4, 4, 256, 0.068],
    [4, 32, 256, 0.129],
    [4, 64, 256, 0.129],
    [4, 16, 64, 0.093],
    [4, 16, 512, 0.1331],
    [100, 16, 256, 0.114],
  ] as const)('%i sensors with %i buffers of %i KiB', ([sensors, localityBuffers, kibibytes, measured]) => {
    const settings = { localityBuffers, localityBufferBytes: 1024 * kibibytes, localityCut: 0.1197 };
    expect(localityCut(sensors, settings)).toBeCloseTo(measured, 4);
  });

  test('they cut user time only, and cost memory and the time to fill one', () => {
    const cluster = clusterOf(SNORT, BACKBONE, { demandBitsPerSecond: 200e6 }, { localityBuffering: true });
    expect(cluster.sensors).toBe(4);
    expect(cluster.sensor.bitsPerSecond / cluster.load!.sensorBitsPerSecond).toBeCloseTo(1 - 0.82 * 0.1197, 9);
    expect(cluster.localityMemoryBytes).toBe(16_777_216);
    expect(cluster.delay!.localitySeconds).toBeCloseTo((4_194_304 * 8) / 50e6, 9);
    expect(codesOf(cluster)).toContain('delay-too-long');
  });

  test('with early filtering, 16.8% in all, where the paper measured 19.8% and 14.4% on the busiest sensor', () => {
    const { sensors, sensor, load } = clusterOf(
      SNORT,
      BACKBONE,
      { demandBitsPerSecond: 200e6 },
      { localityBuffering: true, earlyFiltering: true },
    );
    expect(sensors).toBe(4);
    expect(1 - sensor.bitsPerSecond / load!.sensorBitsPerSecond).toBeCloseTo(0.07116 + 0.82 * 0.98346 * 0.1197, 4);
  });
});

describe('the splitter', () => {
  test('800 Mbit/s for 200 ms need 20 MB', () => {
    expect(splitterMemoryBytes(800e6, 0.2)).toBe(20_000_000);
  });

  test('64 KiB in 0.5 ms is 1.05 Gbit/s', () => {
    expect(tcpFlowBitsPerSecond(65_536, 0.0005)).toBeCloseTo(1_048_576_000, 0);
  });

  test('M/G/1 grows with the spread of the costs, and has no answer at full load', () => {
    // Half the packets take 0 and half 2 ms: E[S] = 1 ms, E[S²] = 2 ms², and the wait is 500 × 2e-6 / (2 × 0.5).
    const uneven = [0, 2e-3].map((costSeconds) => ({ packets: 1, costSeconds }));
    expect(mg1DelaySeconds(500, 0.5, uneven)).toBeCloseTo(2e-3, 12);
    expect(mg1DelaySeconds(1000, 1, uneven)).toBeNull();
  });

  test('the queue delays a TCP flow in both directions', () => {
    // M/D/1 at half load: 8 µs and half as much again.
    const { delay, tcpFlow } = clusterOf(ONE_GIGABIT, packets('10,1000,0'), { demandBitsPerSecond: 500e6 });
    expect(delay!.totalSeconds).toBeCloseTo(12e-6, 12);
    expect(tcpFlow.delayedBitsPerSecond).toBeCloseTo(524_288 / 524e-6, 0);
    expect(tcpFlow.bitsPerSecond).toBeCloseTo(1e9, 0);
  });
});
