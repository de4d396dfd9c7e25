import { expect, test, type TestContext } from 'vitest';
import { emptyStore } from '../../fixtures/testing/databases';
import { appOn, clientOf, PASSWORD, PLAN, read, startHosting } from '../../fixtures/testing/hosting';
import type { AppOptions } from '../app/app';
import { needsAccounts } from '../cli/run/serve';

async function withoutAccounts(context: TestContext, options: Partial<AppOptions> = {}) {
  return appOn(await (await emptyStore(context, 'SQLite')).open(), options);
}

test.for<[string, string | undefined, number]>([
  ['localhost:8750', undefined, 200],
  ['LOCALHOST', undefined, 200],
  ['127.8.0.1:1', 'http://127.8.0.1:1', 200],
  ['[::1]:8750', 'http://[::1]:8750', 200],
  ['localhost:80', 'http://localhost', 200],
  ['headroom.test:8750', 'http://headroom.test:8750', 200],
  ['other.test:8750', undefined, 403],
  ['other.test:8750', 'http://other.test:8750', 403],
  ['localhost.other.test', undefined, 403],
  ['127.0.0.1.other.test', undefined, 403],
  ['other.test@localhost', undefined, 403],
  ['localhost:8750', 'http://other.test', 403],
  ['localhost:8750', 'http://localhost:3000', 403],
  ['localhost:8750', 'https://localhost:8750', 403],
  ['localhost:8750', 'null', 403],
])('without accounts, Host %s with Origin %s gets %i', async ([host, origin, status], context) => {
  const app = await withoutAccounts(context, { allowedHosts: ['Headroom.test'] });
  for (const url of ['/', '/api/v1/plans']) {
    expect((await app.inject({ url, headers: { host, ...(origin && { origin }) } })).statusCode).toBe(status);
  }
});

test('a forwarded name does not excuse a foreign Host, and the refusal is a problem that stores nothing', async (context) => {
  const local = clientOf(await withoutAccounts(context, { trustProxy: true }));
  const refused = await local('POST', '/plans', PLAN, { host: 'other.test', 'x-forwarded-host': 'localhost' });
  expect(refused.headers['content-type']).toContain('application/problem+json');
  expect(refused.json()).toMatchObject({ status: 403, detail: expect.stringContaining('--allow-host') });
  expect((await read(local, '/plans')).total).toBe(0);
});

test('with accounts any name is served, but only its own pages may write or sign in', async (context) => {
  const { member, anonymous } = await startHosting(context, 'SQLite');
  const from = (origin: string) => ({ host: 'planner.test:8750', origin });
  expect((await member('POST', '/plans', PLAN, from('http://planner.test:8750'))).statusCode).toBe(201);
  for (const origin of ['http://other.test', 'null']) {
    expect((await member('POST', '/plans', PLAN, from(origin))).statusCode).toBe(403);
    expect((await anonymous('POST', '/session', { name: 'member', password: PASSWORD }, from(origin))).statusCode).toBe(
      403,
    );
  }
});

test.for([
  ['127.0.0.1', false],
  ['localhost', false],
  ['::1', false],
  ['0.0.0.0', true],
  ['::', true],
  ['', true],
  ['192.0.2.7', true],
  ['127.0.0.1.other.test', true],
] as const)('--host "%s" implies --auth: %s', ([host, implied]) => {
  expect([needsAccounts({ host }), needsAccounts({ host, auth: true })]).toEqual([implied, true]);
});
