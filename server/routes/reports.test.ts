import { expect, test } from 'vitest';
import { emptyStore } from '../../fixtures/testing/databases';
import { device } from '../../fixtures/testing/documents';
import { appOn, clientOf } from '../../fixtures/testing/hosting';
import { planOf } from '../../fixtures/testing/plans';

test('a saved plan keeps the date of its demand, and reports cite the version of their sheet', async (context) => {
  const client = clientOf(await appOn(await (await emptyStore(context, 'SQLite')).open()));
  const scenario = { demandBitsPerSecond: 1e8, yearlyGrowth: 0.2 };
  const { id } = (await client('POST', '/plans', planOf({ scenario }))).json();
  expect((await client('GET', `/plans/${id}`)).json().document.scenario.demandDate).toMatch(/^2\d{3}-/);

  const csv = async (route: string, body: object) => (await client('POST', `${route}?format=csv`, body)).body;
  const from = (source: string) =>
    csv('/reports', {
      plan: planOf({ device: { ...device('sonicwall-e5500'), cores: 99 }, deviceFrom: { id: source, version: 1 } }),
    });
  expect(await from('sonicwall-e5500')).toContain('Edited since it was copied from sonicwall-e5500@1');
  expect(await from('deleted')).toContain('Copied from deleted@1, which is not at hand');
  const byId = { device: 'sonicwall-e5500', traffic: 'tp1' };
  expect(await csv('/predictions', byId)).toContain(',sonicwall-e5500@1,');
  expect(await csv('/chains', { ...byId, otherDevice: 'snort-2.9.1' })).toMatch(
    /,snort-2\.9\.1@1,.*,sonicwall-e5500@1,/s,
  );
});
