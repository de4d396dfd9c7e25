import { describe, expect, test } from 'vitest';
import { DATABASES } from '../../fixtures/testing/databases';
import { preset } from '../../fixtures/testing/documents';
import {
  appOn,
  clientOf,
  firewall,
  ifMatch,
  PLAN,
  read,
  save,
  startHosting,
  warmUp,
  withSession,
} from '../../fixtures/testing/hosting';
import { startServer } from '../../fixtures/testing/program';
import { startSession } from './sessions';

/** About 40 kB as UTF-8, and half as many characters. Two of them fit, and three do not. */
const warnings = Array.from({ length: 20 }, (_, at) => ({ code: `long-${at}`, message: 'é'.repeat(1000) }));
const quotaBytes = 110_000;
const PROFILE = { ...preset('tp1'), warnings };
const LARGE_PLAN = { ...PLAN, traffic: PROFILE };
const REFUSAL = { status: 413, detail: expect.stringContaining('storage quota of 110 kB') };

describe.for(DATABASES)('on %s', (kind) => {
  test("every version of every kind counts against its account's quota, until it is deleted", async (context) => {
    const { member, stranger } = await startHosting(context, kind, { quotaBytes });
    const profile = await save(member, 'profiles', PROFILE);
    expect((await member('PUT', profile, PROFILE, ifMatch(1))).statusCode).toBe(200);
    for (const refused of [
      await member('POST', '/plans', LARGE_PLAN),
      await member('PUT', profile, PROFILE, ifMatch(2)),
      await member('PATCH', profile, { name: 'Renamed' }),
      await member('POST', `${profile}/copies`),
      await member('POST', '/devices', [firewall('Small'), firewall('Large', { warnings })]),
    ]) {
      expect(refused.json()).toMatchObject(REFUSAL);
    }
    expect((await read(member, '/devices?mine=true')).total).toBe(0);
    await save(stranger, 'plans', LARGE_PLAN);
    await member('DELETE', profile);
    await save(member, 'plans', LARGE_PLAN);
  });

  test("a vendor's accounts and tokens share one quota, apart from their own", async (context) => {
    const { vendor, token } = await startHosting(context, kind, { quotaBytes });
    await save(vendor, 'devices', firewall('One', { warnings }));
    await save(token, 'devices', firewall('Two', { warnings }));
    const refusal = (await token('POST', '/devices', firewall('Three', { warnings }))).json();
    expect(refusal).toMatchObject(REFUSAL);
    expect(refusal.detail).toContain('Your vendor');
    await save(token, 'devices', firewall('Two', { warnings }));
    await save(vendor, 'plans', LARGE_PLAN);
  });

  test('saves of different kinds cannot both take the last of the room', async (context) => {
    const { member, database } = await startHosting(context, kind, { quotaBytes });
    await save(member, 'profiles', PROFILE);
    await warmUp(database);
    const answers = await Promise.all([member('POST', '/plans', LARGE_PLAN), member('POST', '/profiles', PROFILE)]);
    expect(answers.map(({ statusCode }) => statusCode).toSorted((a, b) => a - b)).toEqual([201, 413]);
  });
});

test('what is past a new quota still opens, and can be shared and deleted', async (context) => {
  const { member, store, database } = await startHosting(context, 'SQLite');
  const plan = await save(member, 'plans', LARGE_PLAN);
  const { url } = await startServer(store.data, { args: ['--auth', '--quota', '10kB'], env: store.env });
  const headers = withSession(await startSession(database, 'member', '127.0.0.1'));
  const status = async (method: string, path: string) =>
    (await fetch(`${url}/api/v1${path}`, { method, headers })).status;
  expect([
    await status('POST', '/profiles/tp1/copies'),
    await status('GET', plan),
    await status('POST', `${plan}/share`),
    await status('DELETE', plan),
    await status('POST', '/profiles/tp1/copies'),
  ]).toEqual([413, 200, 201, 204, 201]);
});

test('without accounts there is no quota', async (context) => {
  const { database } = await startHosting(context, 'SQLite');
  const local = clientOf(await appOn(database, { quotaBytes: 1000 }));
  expect((await local('POST', '/plans', LARGE_PLAN)).statusCode).toBe(201);
});
