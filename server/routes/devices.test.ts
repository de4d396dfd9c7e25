import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { DATABASES } from '../../fixtures/testing/databases';
import { device, sheetOf } from '../../fixtures/testing/documents';
import {
  appOn,
  bearer,
  clientOf,
  firewall,
  ifMatch,
  RATES,
  read,
  save,
  startHosting,
  VENDOR,
  type Client,
} from '../../fixtures/testing/hosting';
import { DEVICE_SORTS, type DeviceEntry } from '../../shared/api/stored';
import { CATALOGUE } from '../../shared/catalogue/devices';
import type { Candidate } from '../../shared/questions/compare/candidates';
import { createToken } from '../store/tokens';

async function models(client: Client, query: Record<string, string>): Promise<string[]> {
  const { items } = await read(client, `/devices?${new URLSearchParams(query).toString()}`);
  return items.map(({ model }: DeviceEntry) => model);
}

const dollars = (amount: number) => ({ price: { amount, currency: 'USD' } });

describe.for(DATABASES)('on %s', (kind) => {
  test('filters apply to saved and built-in devices alike', async (context) => {
    const { token, member } = await startHosting(context, kind);
    await token('POST', '/devices', [firewall('E5500'), { ...device('snort-2.9.1'), vendor: VENDOR, model: 'Sensor' }]);
    await save(member, 'devices', firewall('Mine', { vendor: 'SonicWall' }));

    expect((await models(member, {})).slice(0, 4)).toEqual(['Mine', 'E5500', 'Sensor', CATALOGUE[0]!.document.model]);
    expect(await models(member, { model: 'e5500' })).toEqual(['E5500', 'E5500']);
    expect(await models(member, { vendor: 'SONICWALL', evidence: 'paper' })).toEqual(['E5500']);
    expect(await models(member, { vendor: 'Acme' })).toEqual([]);
    expect(await models(member, { evidence: 'vendor', feature: 'ips' })).toEqual(['Sensor']);
    expect(await models(member, { q: 'NÉTWORKS  sens' })).toEqual(['Sensor']);
    expect(await models(member, { mine: 'true' })).toEqual(['Mine']);
    expect(await models(token, { mine: 'true' })).toEqual(['E5500', 'Sensor']);
  });

  test('sorting mixes saved and built-in devices, and leaves unknown values last', async (context) => {
    const { member } = await startHosting(context, kind);
    const box = (model: string, sessions: number) => sheetOf(RATES, `SonicWall,${model},${sessions},${sessions * 10}`);
    await member('POST', '/devices', [
      { ...box('E900', 90_000), ...dollars(900) },
      { ...box('E10000', 3_000), ...dollars(1_000) },
    ]);
    const sorted = (query: Record<string, string>) => models(member, { q: 'SonicWall E', ...query });
    expect(await sorted({ sort: 'name' })).toEqual(['E900', 'E5500', 'E10000']);
    expect(await sorted({ sort: 'capacity' })).toEqual(['E900', 'E5500', 'E10000']);
    expect(await sorted({ sort: 'capacity', order: 'asc', offset: '1' })).toEqual(['E5500', 'E900']);
    expect(await sorted({ sort: 'price' })).toEqual(['E900', 'E10000', 'E5500']);
    expect(await sorted({ sort: 'price', order: 'desc' })).toEqual(['E10000', 'E900', 'E5500']);
  });

  test('pages follow on from each other, wherever the built-in devices fall', async (context) => {
    const { member, anonymous } = await startHosting(context, kind);
    // More saved ones than built-in ones match, so that some pages lie beyond all of those.
    const q = 'juniper';
    const builtIns = (await read(member, `/devices?q=${q}`)).total;
    const rows = Array.from({ length: builtIns + 60 }, (_, at) => `${'AJZ'[at % 3]},Juniper ${at},${900 * at + 1},1e6`);
    await member('POST', '/devices', [RATES, ...rows].join('\n'));
    for (const sort of DEVICE_SORTS) {
      const whole = await models(member, { q, sort, limit: '1000' });
      expect(whole).toHaveLength(rows.length + builtIns);
      const paged: string[] = [];
      for (let offset = 0; offset < whole.length + 17; offset += 17) {
        paged.push(...(await models(member, { q, sort, limit: '17', offset: String(offset) })));
      }
      expect(paged).toEqual(whole);
    }
    expect((await read(member, '/devices?limit=1')).total).toBe(rows.length + CATALOGUE.length);
    expect((await read(member, '/devices?mine=false')).total).toBe(CATALOGUE.length);
    expect((await read(anonymous, '/devices?mine=true')).total).toBe(0);
  });

  test('the history says what each version changed', async (context) => {
    const { token, anonymous } = await startHosting(context, kind);
    const path = await save(token, 'devices', firewall('One', { ruleSet: 'March' }));
    await save(token, 'devices', firewall('One', { ruleSet: 'April' }));
    expect((await read(anonymous, `${path}/versions`)).items).toMatchObject([
      { version: 2, createdAt: expect.any(String), changes: [{ from: 'March', to: 'April' }] },
      { version: 1, changes: [] },
    ]);
    expect((await read(anonymous, '/devices/snort-2.9.1/versions')).items).toEqual([
      { version: 1, createdAt: null, changes: [] },
    ]);
  });

  test('a withdrawn sheet stays out of the catalogue, whatever its vendor does, until it is reinstated', async (context) => {
    const { token, anonymous, administrator } = await startHosting(context, kind);
    const path = await save(token, 'devices', firewall('One'));
    await administrator('PUT', `${path}/withdrawal`, { reason: 'Disputed.' });

    expect((await token('POST', '/devices', firewall('One', { cores: 2 }))).json().items).toMatchObject([
      { version: 2, withdrawn: 'Disputed.' },
    ]);
    expect((await token('PUT', path, firewall('One', { cores: 4 }), ifMatch(2))).json().withdrawn).toBe('Disputed.');
    expect((await token('DELETE', path)).statusCode).toBe(409);
    expect((await token('PATCH', path, { name: 'Aside' })).statusCode).toBe(409);
    expect(await models(anonymous, { vendor: VENDOR })).toEqual([]);
    expect(await models(administrator, { withdrawn: 'true' })).toEqual(['One']);

    await administrator('DELETE', `${path}/withdrawal`);
    expect(await read(anonymous, path)).toMatchObject({ version: 3, withdrawn: null });
  });

  test('every visible device can be loaded at once, at its newest version', async (context) => {
    const { token, member, stranger } = await startHosting(context, kind);
    for (const cores of [1, 2]) await save(token, 'devices', firewall('Public', { cores }));
    await save(stranger, 'devices', firewall('Hidden'));
    await save(member, 'devices', firewall('Mine'));
    const { items } = await read(member, '/catalogue');
    expect(items.map(({ document }: Candidate) => document)).toMatchObject([
      { model: 'Mine' },
      { model: 'Public', cores: 2 },
      ...CATALOGUE.map(({ document }) => document),
    ]);
  });

  test('the catalogue is compressed, and sent again only once it differs for that caller', async (context) => {
    const { token, member, anonymous, administrator, database } = await startHosting(context, kind);
    const path = await save(token, 'devices', firewall('One'));
    await save(member, 'devices', firewall('Mine'));
    const zipped = await member('GET', '/catalogue', undefined, { 'accept-encoding': 'br, gzip' });
    expect(JSON.parse(gunzipSync(zipped.rawPayload).toString())).toEqual(await read(member, '/catalogue'));

    const again = (client: Client) =>
      client('GET', '/catalogue', undefined, { 'if-none-match': String(zipped.headers.etag) });
    expect((await again(anonymous)).json().total).toBe(CATALOGUE.length + 1);
    expect(await again(member)).toMatchObject({ statusCode: 304, body: '' });
    await administrator('PUT', `${path}/withdrawal`, { reason: 'Disputed.' });
    expect((await again(member)).json().total).toBe(CATALOGUE.length + 1);
    await administrator('DELETE', `${path}/withdrawal`);
    expect((await again(member)).statusCode).toBe(304);

    const { token: secret } = await createToken(database, 'the test', VENDOR, null);
    const otherServer = clientOf(await appOn(database, { auth: true }), bearer(secret));
    await save(otherServer, 'devices', firewall('One', { cores: 8 }));
    expect((await again(member)).json().items[0]).toMatchObject({ version: 2, document: { cores: 8 } });
  });

  test('twins saved before sheets had identities are listed, and the newest takes later versions', async (context) => {
    const { database } = await startHosting(context, kind);
    for (const [id, time] of [
      ['old', '2025-01-01T00:00:00.000Z'],
      ['new', '2025-02-01T00:00:00.000Z'],
    ] as const) {
      const row = { id, kind: 'device', version: 1, summary: '{}', search_text: '', updated_at: time };
      await database
        .insertInto('documents')
        .values({ ...row, owner: '', published: 0, index_edition: 0 })
        .execute();
      await database
        .insertInto('document_versions')
        .values({ document_id: id, version: 1, body: JSON.stringify(firewall('One')), created_at: time })
        .execute();
    }
    const local = clientOf(await appOn(database));
    expect(await models(local, { q: `${VENDOR} One` })).toEqual(['One', 'One']);
    expect(await save(local, 'devices', firewall('One', { cores: 2 }))).toBe('/devices/new');
  });
});
