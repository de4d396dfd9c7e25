import { expect, test } from 'vitest';
import { headroom } from '../../fixtures/testing/program';

const CHAIN = ['chain', '--device', 'sonicwall-e5500', '--other-device', 'snort-2.9.1', '--traffic', 'wikipedia-1'];

test('the IPS behind a firewall is tuned by flags of its own', () => {
  const tuning = ['--other-depth', '1kB', '--other-ips-rules', '3000', '--other-bypass', 'http_text=10%'];
  const { stages } = JSON.parse(
    headroom([...CHAIN, '--other-share', '25%', '--other-instances', '2', ...tuning, '--format', 'json']).stdout,
  );
  expect(stages).toMatchObject([
    { share: 1, scenario: { instances: null } },
    {
      share: 0.25,
      scenario: { instances: 2, depthBytes: 1000, ipsRules: 3000, bypass: [{ class: 'http_text', share: 0.1 }] },
    },
  ]);
});

test('a share of nothing is refused by its flag', () => {
  expect(headroom([...CHAIN, '--other-share', '0%'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--other-share'),
  });
});

test('a plain id takes the configuration for the features that the other box does not have', () => {
  const firstWith = (features) => {
    const args = [
      'chain',
      '--device',
      'fortinet-fortigate-60f',
      '--other-device',
      'snort-2.9.1',
      '--traffic',
      'wikipedia-1',
    ];
    return JSON.parse(headroom([...args, '--features', features, '--format', 'json']).stdout).stages[0].device
      .configuration;
  };
  expect([firstWith('ips'), firstWith('threat')]).toEqual(['Firewall', 'Threat protection']);
});
