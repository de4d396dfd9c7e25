import { describe, expect, test } from 'vitest';
import { DATABASES, emptyStore, runOnPostgres } from '../../fixtures/testing/databases';
import { bearer, PASSWORD, RATES } from '../../fixtures/testing/hosting';
import { scratchFolder } from '../../fixtures/testing/needs';
import { headroom, startServer } from '../../fixtures/testing/program';

describe.for(DATABASES)('on %s', (kind) => {
  test('tokens, accounts and passwords made on the command line work on a server that is running', async (context) => {
    const { data, env } = await emptyStore(context, kind);
    const { url } = await startServer(data, { args: ['--auth'], env });
    const run = (args: string[], input = '') => headroom([...args, '--data', data], Buffer.from(input), env);
    const post = async (path: string, type: string, body: string, headers = {}) =>
      (await fetch(`${url}/api/v1${path}`, { method: 'POST', headers: { 'content-type': type, ...headers }, body }))
        .status;
    const publish = (vendor: string, headers = {}) =>
      post('/devices', 'text/csv', `${RATES}\n${vendor},One,30000,300000`, headers);
    const login = (password: string) =>
      post('/session', 'application/json', JSON.stringify({ name: 'root', password }));

    const { stdout } = run(['token', 'create', '--vendor', 'Acme']);
    expect(stdout).toMatch(/^hr_[\w-]{43}\n$/);
    const token = bearer(stdout.trim());
    expect([await publish('Acme'), await publish('Rival', token), await publish('Acme', token)]).toEqual([
      401, 403, 201,
    ]);

    const generated = run(['account', 'create', 'root', '--role', 'administrator']).stdout.trim();
    expect(await login(generated)).toBe(200);
    expect(run(['account', 'reset-password', 'root', '--password-stdin'], `${PASSWORD}\n`)).toMatchObject({
      status: 0,
      stdout: '',
    });
    expect([await login(generated), await login(PASSWORD)]).toEqual([401, 200]);
    expect(run(['account', 'create', 'ROOT'])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('already an account'),
    });
  });
});

test.for([
  [['token', 'create', '--vendor', ' '], '--vendor: Must not be empty'],
  [['account', 'create', 'ann', '--role', 'boss'], '--role: Must be one of'],
  [['account', 'create', 'ann', '--role', 'vendor'], 'Name the vendor'],
  [['account', 'create', 'ann', '--password-stdin'], 'at least 12 characters'],
  [['account', 'reset-password', 'ann'], 'There is no database here'],
] as const)('headroom %j is refused', ([args, message]) => {
  expect(headroom([...args, '--data', scratchFolder()], Buffer.from('short'))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a database that a command creates is announced, and a token also comes as JSON', () => {
  const data = scratchFolder();
  const create = () => headroom(['token', 'create', '--vendor', 'Acme', '--format', 'json', '--data', data]);
  expect(create().stderr).toContain(`Created a new database in ${data}`);
  const { stdout, stderr } = create();
  expect([JSON.parse(stdout), stderr]).toMatchObject([{ vendor: 'Acme', token: expect.stringMatching(/^hr_/) }, '']);
  expect(headroom(['account', 'reset-password', 'ann', '--data', data]).stderr).toContain('no account "ann"');
});

test('a command that PostgreSQL cuts off says so, without a stack trace', async (context) => {
  const store = await emptyStore(context, 'PostgreSQL');
  await store.open();
  await runOnPostgres(
    store.env.DATABASE_URL,
    `create function time_out() returns trigger language plpgsql as 'begin raise query_canceled; end';
     create trigger time_out before insert on locks for each row execute function time_out()`,
  );
  expect(headroom(['token', 'create', '--vendor', 'Acme'], undefined, store.env)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: The database took too long.*\n$/),
  });
});
