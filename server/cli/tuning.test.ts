import { expect, test } from 'vitest';
import { headroom } from '../../fixtures/testing/program';

const SNORT = ['predict', '--device', 'snort-2.9.1', '--traffic', 'wikipedia-1'];

test('predict takes the four IPS settings', () => {
  const flags = '--instances 2 --depth 1MiB --ips-rules 5948 --bypass tls=50% --bypass dns=0.25 --format json';
  expect(JSON.parse(headroom([...SNORT, ...flags.split(' ')]).stdout)).toMatchObject({
    capacity: { flowsPerSecond: expect.closeTo(1.8 * 291.376, 2) },
    scenario: {
      depthBytes: 1_048_576,
      ipsRules: 5948,
      bypass: [
        { class: 'tls', share: 0.5 },
        { class: 'dns', share: 0.25 },
      ],
    },
  });
});

test('predict shows what a depth leaves out, and says how to write a bypass', () => {
  expect(headroom([...SNORT, '--depth', '724']).stdout).toContain('Left uninspected: 50.0%');
  expect(headroom([...SNORT, '--bypass', 'tls']).stderr).toContain('Write it like tls=50%.');
});
