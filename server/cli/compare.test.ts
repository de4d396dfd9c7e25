import { expect, test } from 'vitest';
import { examplePath } from '../../fixtures/testing/needs';
import { headroom } from '../../fixtures/testing/program';

const compare = (...args: string[]) => headroom(['compare', '--traffic', 'tp1', ...args]);
const rows = (...args: string[]) =>
  JSON.parse(compare('--demand', '1G', '--format', 'json', ...args).stdout).devices.map(
    ({ model, configuration, verdict }: Record<string, string>) => `${model} ${configuration} ${verdict}`,
  );

test('it ranks the sheets of files and ids, or the whole catalogue', () => {
  expect(rows('--device', examplePath('firewalls.csv'))).toEqual(['FortiGate-ONE null fits', 'E5500 null no']);
  expect(rows('--features', 'ips', '--device', 'sonicwall-e5500', '--device', 'fortinet-fortigate-400g')).toEqual([
    'FortiGate 400G IPS fits',
    'E5500 null no',
  ]);
  expect(rows('--device', 'fortinet-fortigate-400g-ips', '--device', 'fortinet-fortigate-400g-threat')).toHaveLength(2);
  expect(rows('--device', 'sonicwall-e5500', '--device', 'SonicWall-E5500@1')).toHaveLength(1);
  expect(rows()).toHaveLength(5 + 359);
});

test.for([
  [[], 'needs a demand'],
  [['--demand', '1G', '--features', 'ips,magic'], '--features: Must be one of'],
  [['--demand', '1G', '--growth', '5'], 'like 25%'],
  [['--demand', '1G', '--mixes', 'nothing'], 'no preset "nothing"'],
  [['--demand', '1G', '--device', 'nothing'], 'No such file'],
] as const)('it refuses %j', ([args, message]) => {
  expect(compare(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
