import { expect, test } from 'vitest';
import { headroom } from '../../fixtures/testing/program';

test('a device is one row with its configurations, and the filters combine', () => {
  const { stdout } = headroom('list --vendor fortinet --no-sold --interfaces 2x10G --max-capacity 30G'.split(' '));
  const rows = stdout.split('\n').filter((line) => line.includes('FortiGate'));
  expect(rows).toEqual([
    expect.stringMatching(/fortinet-fortigate-100f +-ips -ngfw -threat -tls .*23×1G, 2×10G.*no longer sold/),
    expect.stringContaining('FortiGate 200F'),
  ]);
});

test('words find a configuration, and the JSON still lists each id', () => {
  const { devices, models } = JSON.parse(headroom('list fortigate 90g threat --format json'.split(' ')).stdout);
  expect(devices).toMatchObject([{ id: 'fortinet-fortigate-90g-threat', version: 2, evidence: 'datasheet' }]);
  expect(models).toMatchObject([{ model: 'FortiGate 90G', configurations: ['fortinet-fortigate-90g-threat'] }]);
});

test.for([
  ['--vendor', 'Acme', 'It has Check Point'],
  ['--interfaces', 'many', 'Write it like'],
])('%s %s is refused', ([flag, value, message]) => {
  expect(headroom(['list', flag, value])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
