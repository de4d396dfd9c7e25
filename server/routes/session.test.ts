import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DATABASES } from '../../fixtures/testing/databases';
import {
  appOn,
  clientOf,
  PASSWORD,
  PLAN,
  read,
  save,
  startHosting,
  withSession,
  type Client,
} from '../../fixtures/testing/hosting';
import { headroom } from '../../fixtures/testing/program';

const MINUTE = 60_000;

function login(client: Client, name: string, password = PASSWORD, headers = {}) {
  return client('POST', '/session', { name, password }, headers);
}

async function signedInAs(client: Client): Promise<string | null> {
  return (await read(client, '/session')).account?.name ?? null;
}

function skipAhead(milliseconds: number): void {
  vi.setSystemTime(Date.now() + milliseconds);
  onTestFinished(() => void vi.useRealTimers());
}

describe.for(DATABASES)('on %s', (kind) => {
  test('a session holds on every server of the database, until it is signed out', async (context) => {
    const { app, anonymous, database } = await startHosting(context, kind);
    expect(await read(anonymous, '/session')).toEqual({ accounts: true, account: null });
    expect(await read(clientOf(await appOn(database)), '/session')).toEqual({ accounts: false, account: null });

    const [cookie] = (await login(anonymous, 'MEMBER')).cookies;
    expect(cookie).toMatchObject({ httpOnly: true, sameSite: 'Strict' });
    const here = clientOf(app, withSession(cookie!.value));
    const there = clientOf(await appOn(database, { auth: true }), withSession(cookie!.value));
    expect(await signedInAs(there)).toBe('member');
    await here('DELETE', '/session');
    expect(await signedInAs(there)).toBeNull();
  });

  test('a session ends after 14 days', async (context) => {
    const { member } = await startHosting(context, kind);
    skipAhead((14 * 24 * 60 - 1) * MINUTE);
    expect(await signedInAs(member)).toBe('member');
    skipAhead(2 * MINUTE);
    expect(await signedInAs(member)).toBeNull();
  });

  test('a wrong password, an unknown name and a disabled account get the same answer', async (context) => {
    const { anonymous, administrator } = await startHosting(context, kind);
    await administrator('PATCH', '/accounts/stranger', { disabled: true });
    const wrong = await login(anonymous, 'member', 'guess');
    expect([wrong.statusCode, wrong.cookies]).toEqual([401, []]);
    for (const name of ['nobody', 'stranger']) expect((await login(anonymous, name)).body).toBe(wrong.body);
  });

  test('guesses at one name are counted across servers and addresses, but do not lock its owner out', async (context) => {
    const { app, anonymous, database } = await startHosting(context, kind);
    const servers = [app, await appOn(database, { auth: true })];
    const elsewhere = (index: number) => clientOf(servers[index % 2]!, {}, { remoteAddress: `127.0.1.${index}` });
    const guesses = await Promise.all(
      Array.from({ length: 14 }, (_, index) => login(elsewhere(index), 'member', 'guess')),
    );
    expect(guesses.filter(({ statusCode }) => statusCode === 401)).toHaveLength(10);

    const refused = await login(elsewhere(20), 'Member');
    expect(refused.statusCode).toBe(429);
    expect(Number(refused.headers['retry-after'])).toBeLessThanOrEqual(300);
    expect((await login(anonymous, 'member')).statusCode).toBe(200);
    skipAhead(5 * MINUTE);
    expect((await login(elsewhere(20), 'member')).statusCode).toBe(200);
  });

  test('a new password lifts a lockout, and so does being enabled again', async (context) => {
    const { app, store, anonymous, administrator } = await startHosting(context, kind);
    const clients = [anonymous, clientOf(app, {}, { remoteAddress: '127.0.0.2' })];
    const statuses = async (name: string, password: string) =>
      (await Promise.all(clients.map((client) => login(client, name, password)))).map(({ statusCode }) => statusCode);
    const change = (changes: object) => administrator('PATCH', '/accounts/member', changes);
    for (let count = 0; count < 10; count++) await statuses('Member', 'guess');
    expect(await statuses('member', PASSWORD)).toEqual([429, 429]);
    await change({ role: 'administrator' });
    expect(await statuses('member', PASSWORD)).toEqual([429, 429]);
    await change({ password: PASSWORD });
    expect(await statuses('member', PASSWORD)).toEqual([200, 200]);

    const lockOut = async (name: string, remoteAddress: string) => {
      const client = clientOf(app, {}, { remoteAddress });
      for (let count = 0; count < 10; count++) await login(client, name, 'guess');
      expect((await login(client, name)).statusCode).toBe(429);
      return client;
    };
    const stranger = await lockOut('stranger', '127.0.0.3');
    const reset = ['account', 'reset-password', 'stranger', '--password-stdin', '--data', store.data];
    headroom(reset, Buffer.from(PASSWORD), store.env);
    expect((await login(stranger, 'stranger')).statusCode).toBe(200);

    await administrator('PATCH', '/accounts/rival', { disabled: true });
    const rival = await lockOut('rival', '127.0.0.4');
    await administrator('PATCH', '/accounts/rival', { disabled: false });
    expect((await login(rival, 'rival')).statusCode).toBe(200);
  });

  test("a disabled account's links lead nowhere until it is enabled again", async (context) => {
    const { anonymous, administrator, member, stranger } = await startHosting(context, kind);
    const linkTo = async (owner: Client, collection: string, document: object) =>
      `/shared/${(await owner('POST', `${await save(owner, collection, document)}/share`)).json().token}`;
    const links = [
      await linkTo(member, 'plans', PLAN),
      await linkTo(member, 'profiles', PLAN.traffic),
      await linkTo(member, 'devices', PLAN.device),
      await linkTo(stranger, 'plans', PLAN),
    ];
    const statuses = () => Promise.all(links.map(async (link) => (await anonymous('GET', link)).statusCode));
    await administrator('PATCH', '/accounts/member', { disabled: true });
    expect(await statuses()).toEqual([404, 404, 404, 200]);
    await administrator('PATCH', '/accounts/member', { disabled: false });
    expect(await statuses()).toEqual([200, 200, 200, 200]);
  });

  test('changing a password takes the present one, and ends the other sessions', async (context) => {
    const { app, anonymous, member, signIn } = await startHosting(context, kind);
    const other = await signIn('member');
    const change = (current: string, password: string) => member('PUT', '/session/password', { current, password });
    expect((await change('guess', 'a new long password')).json()).toMatchObject({ status: 400, path: 'current' });
    expect((await change(PASSWORD, 'short')).json()).toMatchObject({ status: 400, path: 'password' });

    const [cookie] = (await change(PASSWORD, 'a new long password')).cookies;
    expect(await signedInAs(clientOf(app, withSession(cookie!.value)))).toBe('member');
    expect(await signedInAs(other)).toBeNull();
    expect((await login(anonymous, 'member')).statusCode).toBe(401);
    expect((await login(anonymous, 'member', 'a new long password')).statusCode).toBe(200);
  });

  test('no password, session, token or link is stored as it is', async (context) => {
    const { anonymous, administrator, member, vendor, database } = await startHosting(context, kind);
    await administrator('POST', '/accounts', { name: 'new', password: PASSWORD, role: 'member' });
    await login(anonymous, 'typed-in-the-wrong-field');
    const secrets = [
      PASSWORD,
      'typed-in-the-wrong-field',
      (await login(anonymous, 'new')).cookies[0]!.value,
      (await vendor('POST', '/tokens', {})).json().token,
      (await member('POST', `${await save(member, 'plans', PLAN)}/share`)).json().token,
    ];
    const tables = ['accounts', 'sessions', 'api_tokens', 'documents', 'login_attempts', 'audit_events'] as const;
    const stored = JSON.stringify(
      await Promise.all(tables.map((table) => database.selectFrom(table).selectAll().execute())),
    );
    expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
  });
});

test('the cookie alone reads, but does not write', async (context) => {
  const { app, anonymous } = await startHosting(context, 'SQLite');
  const [cookie] = (await login(anonymous, 'member')).cookies;
  const forged = clientOf(app, { cookie: `${cookie!.name}=${cookie!.value}` });
  expect((await forged('POST', '/profiles/tp1/copies')).json()).toMatchObject({
    status: 403,
    detail: expect.stringContaining('x-headroom-csrf'),
  });
  expect((await forged('DELETE', '/session')).statusCode).toBe(403);
  expect(await signedInAs(forged)).toBe('member');
  expect((await forged('GET', '/plans')).headers['cache-control']).toBe('no-store');
});

test('the cookie is Secure behind a trusted HTTPS proxy, and not over plain HTTP', async (context) => {
  const { anonymous } = await startHosting(context, 'SQLite', { trustProxy: true });
  const over = async (protocol: string) => {
    const headers = { host: 'planner.test', origin: `${protocol}://planner.test`, 'x-forwarded-proto': protocol };
    return (await login(anonymous, 'member', PASSWORD, headers)).cookies[0]!.secure;
  };
  expect([await over('https'), await over('http')]).toEqual([true, undefined]);
});

test("a proxy that adds the client's port does not hide the owner's usual address", async (context) => {
  const { anonymous } = await startHosting(context, 'SQLite', { trustProxy: true });
  const from = async (address: string, password = PASSWORD) =>
    (await login(anonymous, 'member', password, { 'x-forwarded-for': address })).statusCode;
  await from('192.0.2.7:50001');
  for (let count = 0; count < 10; count++) await from(`192.0.2.99:${50_000 + count}`, 'guess');
  expect([await from('192.0.2.99:50011'), await from('[::ffff:192.0.2.7]:50002')]).toEqual([429, 200]);
});
