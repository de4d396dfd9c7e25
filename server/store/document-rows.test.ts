import { describe, expect, test } from 'vitest';
import { DATABASES, emptyStore } from '../../fixtures/testing/databases';
import { appOn, clientOf, firewall, ifMatch, PLAN, read, save } from '../../fixtures/testing/hosting';

describe.for(DATABASES)('on %s', (kind) => {
  test.for([
    ['format version', { formatVersion: 2 }],
    ['field', { warrantyYears: 3 }],
  ] as const)('a stored document with a newer %s is listed, refused and kept', async ([, novelty], context) => {
    const database = await (await emptyStore(context, kind)).open();
    const before = clientOf(await appOn(database));
    const device = await save(before, 'devices', firewall('One'));
    const plan = await save(before, 'plans', PLAN);
    const { token } = (await before('POST', `${plan}/share`)).json();
    const versions = () => database.selectFrom('document_versions').selectAll().orderBy('document_id').execute();
    for (const { document_id: id, body } of await versions()) {
      const newer = JSON.stringify({ ...JSON.parse(body), ...novelty });
      await database.updateTable('document_versions').set('body', newer).where('document_id', '=', id).execute();
    }
    await database.updateTable('documents').set('index_edition', 999).execute();
    const stored = await versions();

    const local = clientOf(await appOn(database));
    expect((await read(local, '/plans')).items).toMatchObject([{ name: PLAN.name }]);
    for (const answer of [
      await local('GET', plan),
      await local('PUT', plan, PLAN, ifMatch(1)),
      await local('PATCH', plan, { name: 'Other' }),
      await local('POST', `${plan}/copies`),
      await local('GET', `/shared/${token}`),
      await local('GET', `${device}/versions`),
      await local('GET', '/catalogue'),
      await local('POST', '/devices', firewall('One')),
      await local('POST', '/comparisons', { traffic: 'tp1' }),
      await local('POST', '/predictions', { device: device.split('/').at(-1), traffic: 'tp1' }),
    ]) {
      expect(answer.json()).toMatchObject({ status: 409, detail: expect.stringMatching(/newer Headroom. Upgrade/) });
    }
    expect(await versions()).toEqual(stored);
  });
});
