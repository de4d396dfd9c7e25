import { expect, test } from 'vitest';
import { headroom } from '../../fixtures/testing/program';

const cluster = (...args: string[]) =>
  headroom(['cluster', '--device', 'snort-2.9.1', '--traffic', 'wikipedia-1', '--demand', '800Mbit/s', ...args]);

test('says how many sensors are needed, as text, JSON and CSV', () => {
  expect(cluster().stdout).toContain('Sensors needed: 12 sensors');
  expect(JSON.parse(cluster('--format', 'json').stdout)).toMatchObject({
    sensors: 12,
    splitterBufferBytes: 20_000_000,
  });
  expect(cluster('--spare', '--format', 'csv').stdout).toContain(',cluster,cluster,,marginal,13,,800000000,');
});

test('takes each setting with its unit, and a size turns its option on', () => {
  const flags =
    '--max-delay 50ms --target-utilisation 50% --hash address-pair --ack-factor 128 --early-filtering --window 1MiB ' +
    '--round-trip 2ms --locality-buffer-size 64KiB --receive-share 10% --format json';
  expect(JSON.parse(cluster(...flags.split(' ')).stdout)).toMatchObject({
    splitterBufferBytes: 5_000_000,
    scenario: { targetUtilisation: 0.5 },
    settings: {
      hash: 'address-pair',
      returnPath: 'acknowledgements',
      acknowledgementFactor: 128,
      earlyFiltering: true,
      localityBuffering: true,
      localityBufferBytes: 65_536,
      windowBytes: 1_048_576,
      roundTripSeconds: 0.002,
      receiveShare: 0.1,
    },
  });
});

test('refuses a delay without a unit', () => {
  expect(cluster('--max-delay', '20')).toMatchObject({ status: 2, stderr: expect.stringContaining('with its unit') });
});
