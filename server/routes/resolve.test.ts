import { expect, test } from 'vitest';
import { emptyStore } from '../../fixtures/testing/databases';
import { device } from '../../fixtures/testing/documents';
import { appOn, clientOf } from '../../fixtures/testing/hosting';

const BOX = 'fortinet-fortigate-60f';

test.for([
  ["a device's plain id stands for the configuration that is needed", [BOX], ['IPS']],
  ["a configuration's id stands for it alone", [BOX, `${BOX}-threat`, BOX], ['IPS', 'Threat protection']],
  ["one device's sheets compete for a row", [BOX, `${BOX}-threat`, `${BOX}-ips`].map(device), ['IPS']],
])('%s', async ([, devices, configurations], context) => {
  const client = clientOf(await appOn(await (await emptyStore(context, 'SQLite')).open()));
  const body = { traffic: 'tp1', scenario: { demandBitsPerSecond: 1e7 }, features: ['firewall', 'ips'], devices };
  const rows = (await client('POST', '/comparisons', body)).json().devices;
  expect(rows.map((row) => row.configuration).toSorted()).toEqual(configurations);
});

test('a prediction by a plain id says that inspection is off, and one by a configuration does not', async (context) => {
  const client = clientOf(await appOn(await (await emptyStore(context, 'SQLite')).open()));
  const codesOf = async (id: string) =>
    (await client('POST', '/predictions', { device: id, traffic: 'tp1' })).json().warnings.map(({ code }) => code);
  expect(await codesOf(BOX)).toContain('inspection-off');
  expect(await codesOf(`${BOX}@1`)).toContain('inspection-off');
  expect(await codesOf(`${BOX}-ips`)).not.toContain('inspection-off');
});
