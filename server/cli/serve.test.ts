import { expect, test } from 'vitest';
import { browsing, pcap } from '../../fixtures/testing/captures';
import { DATABASES, dropConnections, emptyStore } from '../../fixtures/testing/databases';
import { preset } from '../../fixtures/testing/documents';
import { scratchFolder } from '../../fixtures/testing/needs';
import { startHeadroom, startServer } from '../../fixtures/testing/program';

function post(url: string, type: string, body: string | Buffer) {
  return fetch(url, {
    method: 'POST',
    headers: { 'content-type': type },
    body: typeof body === 'string' ? body : new Uint8Array(body),
  });
}

test('it binds loopback, and says so when its port is taken', async () => {
  const { hostname, port } = new URL((await startServer()).url);
  expect(hostname).toBe('127.0.0.1');
  const second = startHeadroom(['serve', '--port', port, '--data', scratchFolder()]);
  expect([await second.exited, second.log()]).toEqual([[2, null], expect.stringContaining('Choose another --port')]);
});

test.for(DATABASES)('on %s, every acknowledged write survives kill -9', async (kind, context) => {
  const { data, env } = await emptyStore(context, kind);
  const acknowledged: string[] = [];
  for (let round = 1; round <= 3; round++) {
    const { url, kill } = await startServer(data, { env });
    // The kill falls while other writes are under way.
    const writer = async () => {
      for (let count = 0; count < 50; count++) {
        const response = await post(
          `${url}/api/v1/profiles`,
          'application/json',
          JSON.stringify(preset('trex-branch')),
        );
        acknowledged.push((await response.json()).id);
        if (acknowledged.length >= 20 * round) await kill();
      }
    };
    await Promise.allSettled(Array.from({ length: 4 }, writer));
  }
  const { url } = await startServer(data, { env });
  expect(acknowledged.length).toBeGreaterThanOrEqual(60);
  for (const id of acknowledged) {
    expect((await (await fetch(`${url}/api/v1/profiles/${id}`)).json()).document).toEqual(preset('trex-branch'));
  }
});

test('an upload streams past the limit for documents, and a bad one still gets its answer', async () => {
  const imports = `${(await startServer()).url}/api/v1/imports`;
  const capture = pcap(Array.from({ length: 100 }, browsing).flat());
  expect(capture.length).toBeGreaterThan(8e6);
  expect((await (await post(imports, 'application/octet-stream', capture)).json()).observed.packets).toBe(21_000);
  const damaged = await post(imports, 'application/octet-stream', capture.fill(0xff, 24, 40));
  expect(await damaged.json()).toMatchObject({ status: 400, byteOffset: 24 });
});

test('a PostgreSQL that refuses the connection is explained, without the password', async () => {
  const { url, kill } = await startServer();
  await kill();
  const env = { DATABASE_URL: `postgres://headroom:hunter2@${new URL(url).host}/headroom` };
  const { exited, log } = startHeadroom(['serve', '--port', '0'], { env });
  expect([await exited, log()]).toEqual([
    [2, null],
    'error: DATABASE_URL: The connection was refused. Check the host and the port, and that PostgreSQL is running.\n',
  ]);
});

test('a lost connection to PostgreSQL is logged as JSON', async (context) => {
  const { data, env } = await emptyStore(context, 'PostgreSQL');
  const { log } = await startServer(data, { env, args: ['--log-level', 'warn'] });
  await dropConnections(env.DATABASE_URL);
  await expect.poll(log).toContain('\n');
  expect(JSON.parse(log().split('\n')[0])).toMatchObject({ level: 'warn', msg: expect.stringContaining('was lost') });
});
