/** The built server over real connections: its log, its shutdown, and clients that stall or leave. */
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { browsing, pcap } from '../../fixtures/testing/captures';
import { preset } from '../../fixtures/testing/documents';
import { bearer } from '../../fixtures/testing/hosting';
import { scratchFolder } from '../../fixtures/testing/needs';
import { headroom, startServer } from '../../fixtures/testing/program';

const CAPTURE = pcap(Array.from({ length: 40 }, browsing).flat());
const WHOLE = { observed: { packets: 40 * 210 } };

/** Sends all but the last byte, once the server has the request in hand. */
async function startUpload(url: string, credentials = {}) {
  const headers = {
    'content-type': 'application/octet-stream',
    'content-length': CAPTURE.length,
    expect: '100-continue',
    ...credentials,
  };
  const outgoing = request(`${url}/api/v1/imports`, { method: 'POST', headers });
  const answer = new Promise<IncomingMessage>((resolve, reject) =>
    outgoing.on('response', resolve).on('error', reject),
  );
  const outcome = answer.then(json, () => 'broken');
  await once(outgoing, 'continue');
  outgoing.write(CAPTURE.subarray(0, -1));
  function finish() {
    outgoing.end(CAPTURE.subarray(-1));
    return outcome;
  }
  return { finish, leave: () => outgoing.destroy() };
}

function post(url: string, body: object, headers: Record<string, string> = {}) {
  return fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
}

test('a stalled upload holds up neither PDFs nor small files, and leaving frees its thread', async () => {
  const { url, log } = await startServer(undefined, { args: ['--workers', '1', '--log-level', 'info'] });
  const stalled = await startUpload(url);
  const pdf = await post(`${url}/api/v1/predictions?format=pdf`, { device: 'snort-2.9.1', traffic: 'tp1' });
  const small = await post(`${url}/api/v1/imports`, preset('tp1'), { 'content-type': 'application/octet-stream' });
  expect([pdf.status, small.status]).toEqual([200, 200]);

  const queued = (await startUpload(url)).finish();
  expect(await Promise.race([queued, sleep(500, 'waiting')])).toBe('waiting');
  stalled.leave();
  expect(await queued).toMatchObject(WHOLE);
  expect(log()).toContain('"status":499');
  expect(log()).not.toContain('"level":"error"');
});

test("visitors' stalled uploads and PDFs do not hold up a vendor's", async () => {
  const data = scratchFolder();
  const token = bearer(headroom(['token', 'create', '--vendor', 'Acme', '--data', data]).stdout.trim());
  const { url } = await startServer(data, { args: ['--auth', '--workers', '1', '--log-level', 'silent'] });
  // One more than the thread and the queue can take.
  await Promise.all(Array.from({ length: 18 }, () => startUpload(url)));
  expect(await (await startUpload(url, token)).finish()).toMatchObject(WHOLE);

  const pdf = (headers = {}) =>
    post(`${url}/api/v1/predictions?format=pdf`, { device: 'snort-2.9.1', traffic: 'tp1' }, headers);
  let drawn = 0;
  const crowd = Array.from({ length: 100 }, () => pdf().then(() => drawn++, String));
  await Promise.race(crowd);
  expect((await pdf(token)).status).toBe(200);
  expect(drawn).toBeLessThan(90);
});

test('SIGTERM lets a request finish, waits for no unused connection, and exits with 0', async () => {
  const { url, signal, exited, log } = await startServer(undefined, { args: ['--log-level', 'info'] });
  await once(
    connect(Number(new URL(url).port), '127.0.0.1').on('error', () => undefined),
    'connect',
  );
  const upload = await startUpload(url);
  signal('SIGTERM');
  await expect
    .poll(() =>
      fetch(url).then(
        () => 'open',
        () => 'closed',
      ),
    )
    .toBe('closed');
  expect(await upload.finish()).toMatchObject(WHOLE);
  expect(await exited).toEqual([0, null]);
  expect(log()).toContain('"msg":"stopped"');
  expect(log()).not.toContain('cutting off');
});

test('a second signal does not wait', async () => {
  const { url, signal, exited } = await startServer();
  await startUpload(url);
  const repeat = setInterval(() => signal('SIGINT'), 200);
  expect(await exited.finally(() => clearInterval(repeat))).toEqual([null, 'SIGINT']);
});

test('the log is JSON, with a line for each request and no secret', async () => {
  const [data, password] = [scratchFolder(), 'correct horse battery'];
  headroom(
    ['account', 'create', 'ada', '--role', 'administrator', '--password-stdin', '--data', data],
    Buffer.from(password),
  );
  const server = await startServer(data, { args: ['--auth', '--trust-proxy', '--log-level', 'debug'] });
  const api = `${server.url}/api/v1`;
  const signedIn = await post(`${api}/session`, { name: 'ada', password }, { 'x-request-id': 'from-the-proxy' });
  const cookie = signedIn.headers.getSetCookie()[0]!.split(';')[0]!;
  const asAda = async (path: string, body = {}) =>
    (await post(api + path, body, { cookie, 'x-headroom-csrf': '1' })).json();
  const { token } = await asAda('/tokens', { vendor: 'Acme', label: 'CI' });
  const { token: link } = await asAda(`/profiles/${(await asAda('/profiles', preset('tp1'))).id}/share`);
  const last = await fetch(`${api}/shared/${link}?key=${token}`, { headers: { authorization: `Bearer ${token}` } });
  for (const path of [`/shared/${link}`, `/assets/${link}`, `/api/v1/shared/${link}%E0`])
    await fetch(server.url + path);
  server.signal('SIGTERM');
  await server.exited;

  const lines = server
    .log()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const requests = lines.filter(({ msg }) => msg === 'request');
  expect(requests.map(({ status }) => status)).toEqual([200, 201, 201, 201, 200, 200, 404, 400]);
  expect(requests[0].requestId).toBe('from-the-proxy');
  expect(requests[1]).toMatchObject({ level: 'info', method: 'POST', path: '/api/v1/tokens', caller: 'ada' });
  expect(requests[4]).toMatchObject({ requestId: last.headers.get('x-request-id'), path: '/api/v1/shared/[hidden]' });
  for (const secret of [password, cookie.split('=')[1], token, link]) expect(server.log()).not.toContain(secret);
});
