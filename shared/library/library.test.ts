import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { browsing, pcap } from '../../fixtures/testing/captures';
import { example, examplePath, scratchFolder } from '../../fixtures/testing/needs';
import { headroom } from '../../fixtures/testing/program';
import { cluster, compare, importTraffic, InputError, listDevices, listPresets, predict, readSheets } from '.';

const scenario = { demandBitsPerSecond: 8e8 };
const file = (name: string) => ({ name, content: example(name) });
const printed = (...args: string[]) => JSON.parse(headroom([...args, '--format', 'json']).stdout);
const answer = (command: string, device: string, traffic: string, ...more: string[]) =>
  printed(command, '--device', device, '--traffic', traffic, '--demand', '800M', ...more);

test('it predicts as the command line does, by id and from files', async () => {
  const id = listDevices().find(({ document }) => document.evidence === 'datasheet')!.id;
  expect(predict({ device: id, traffic: 'office', scenario })).toEqual(answer('predict', id, 'office'));
  const [device] = await readSheets(file('snort.csv'));
  expect(predict({ device: device!, traffic: await importTraffic(file('tp1.csv')), scenario })).toEqual(
    answer('predict', examplePath('snort.csv'), examplePath('tp1.csv')),
  );
});

test('it compares and sizes a cluster as the command line does', async () => {
  const devices = [...(await readSheets(file('firewalls.csv'))), 'fortinet-fortigate-40f'];
  expect(compare({ devices, traffic: 'office', scenario, features: ['ips'] })).toEqual(
    answer(
      'compare',
      examplePath('firewalls.csv'),
      'office',
      '--device',
      'fortinet-fortigate-40f',
      '--features',
      'ips',
    ),
  );
  expect(cluster({ device: 'snort-2.9.1', traffic: 'wikipedia-1', scenario, spare: true })).toEqual(
    answer('cluster', 'snort-2.9.1', 'wikipedia-1', '--spare'),
  );
});

test('it imports bytes and streams as the command line does a file', async () => {
  const [name, bytes] = ['office.pcap', pcap(browsing())];
  const path = join(scratchFolder(), name);
  writeFileSync(path, bytes);
  const expected = printed('import', path, '--timeouts', 'pf');
  for (const content of [bytes, Readable.from([bytes.subarray(0, 7), bytes.subarray(7)])]) {
    expect(await importTraffic({ name, content }, { timeouts: 'pf' })).toEqual(expected);
  }
});

test('every built-in id is taken, and changing what is returned changes no later answer', () => {
  const ids = listDevices().map(({ id }) => id);
  const all = () => ids.map((device) => predict({ device, traffic: 'imix' }));
  const first = all();
  const before = JSON.stringify([first, listDevices(), listPresets()]);
  for (const { warnings } of first) for (const warning of warnings) warning.message = 'Changed';
  for (const { document } of listDevices()) document.ceilings.portBitsPerSecond = null;
  for (const { document } of listPresets()) document.classes.length = 0;
  expect(JSON.stringify([all(), listDevices(), listPresets()])).toBe(before);
});

const subject = { device: 'snort-2.9.1', traffic: 'tp1' };

test.for<[string, (...args: never[]) => unknown, unknown[]]>([
  ['expected object', predict, []],
  ['device: "snort" is not a built-in id', predict, [{ ...subject, device: 'snort' }]],
  ['traffic: "home" is not a built-in id', predict, [{ ...subject, traffic: 'home' }]],
  ['"demand"', predict, [{ ...subject, demand: 1e9 }]],
  ['scenario.demandBitsPerSecond: Enter a rate', predict, [{ ...subject, scenario: { demandBitsPerSecond: NaN } }]],
  ['devices.1: "x" is not a built-in id', compare, [{ traffic: 'tp1', devices: ['snort-2.9.1', 'x'] }]],
  ['needs a demand', compare, [{ traffic: 'tp1' }]],
  ['maxDelaySeconds', cluster, [{ ...subject, scenario, maxDelaySeconds: -1 }]],
  ['Give a file as { name, content }', readSheets, ['costs.csv']],
  [
    'a.csv, row 2, column "data_us"',
    readSheets,
    [{ name: 'a.csv', content: 'vendor,model,class,control_us,data_us\nA,B,dns,1,x' }],
  ],
  ['content: Must be text', importTraffic, [{ name: 'a', content: 7 }]],
  ['a: The file is empty', importTraffic, [{ name: 'a', content: '' }]],
  ['without an encoding', importTraffic, [{ name: 'a', content: Readable.from(['text']) }]],
  ['at least one file', importTraffic, [[]]],
  ['mtuBytes', importTraffic, [file('tp1.csv'), { mtuBytes: 1 }]],
])('bad input is refused: %s', async ([message, call, args]) => {
  const refusal = Promise.resolve().then(() => Reflect.apply(call, undefined, args));
  await expect(refusal).rejects.toThrow(InputError);
  await expect(refusal).rejects.toThrow(message);
});
