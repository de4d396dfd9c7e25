import { once } from 'node:events';
import { request } from 'node:http';
import { PassThrough } from 'node:stream';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi, type TestContext } from 'vitest';
import { z } from 'zod';
import { emptyStore } from '../../fixtures/testing/databases';
import { appOn } from '../../fixtures/testing/hosting';
import { parseJson } from '../../shared/tables/text';
import { finiteJson } from '../base/finite-json';

async function emptyApp(context: TestContext) {
  return appOn(await (await emptyStore(context, 'SQLite')).open());
}

async function start(context: TestContext) {
  const app = await emptyApp(context);
  await app.ready();
  return async (path: string, payload: string | PassThrough, type = 'application/json', more = {}) => {
    const headers = { 'content-type': type, ...more };
    return (await app.inject({ method: 'POST', url: `/api/v1${path}`, payload, headers })).json();
  };
}

const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
const list = (item: string, count: number) => `[${Array(count).fill(item).join(',')}]`;

test('JSON is taken up to its limits, and marks inside its strings do not count', () => {
  expect(parseJson(nested(64))).toHaveLength(1);
  expect(parseJson(list('0', 1_000_000))).toHaveLength(1_000_000);
  expect(parseJson(JSON.stringify(['\\', `"${'['.repeat(100)}`]))).toHaveLength(2);
  expect(() => parseJson(`\n\n${nested(65)}`)).toThrow(/line 3.*64 levels/);
  expect(() => parseJson(list('0', 1_000_001))).toThrow('1,000,000 values');
});

test('outsized JSON is refused as a body and as a file', async (context) => {
  const post = await start(context);
  const refusal = { status: 400, detail: expect.stringContaining('64 levels') };
  expect(await post('/plans', nested(100_000))).toMatchObject(refusal);
  expect(await post('/devices', nested(100_000), 'application/octet-stream')).toMatchObject(refusal);
  expect(await post('/plans', '{"__proto__":{}}')).toMatchObject({ status: 400 });
});

test('a small document has all its faults listed, and a large one its first', async (context) => {
  const post = await start(context);
  const faultsOf = async (count: number) =>
    (await post('/devices', list(`"${'x'.repeat(30)}"`, count))).errors.map(({ path }: { path: string }) => path);
  expect(await faultsOf(3)).toEqual(['0', '1', '2']);
  expect(await faultsOf(9_000)).toEqual(['0']);
});

test.for([
  ['/plans', 'application/json', 120, 'within 120 s'],
  ['/imports', 'application/octet-stream', 30, '1 MB in 30 s'],
] as const)('a body for %s that stalls is given up', async ([path, type, seconds, detail], context) => {
  const post = await start(context);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const body = new PassThrough();
  body.write('{');
  const answer = post(path, body, type, { 'content-length': '2' });
  while (body.readableLength > 0) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(1000 * seconds);
  expect(await answer).toMatchObject({ status: 408, detail: expect.stringContaining(detail) });
});

test('an upload is refused by the size that it announces', async (context) => {
  const post = await start(context);
  const answer = await post('/imports', 'a', 'application/octet-stream', { 'content-length': String(21e9) });
  expect(answer).toMatchObject({ status: 413, detail: expect.stringContaining('20 GB') });
});

test('a number that is not finite is neither passed off as unknown nor a failure of the server', async (context) => {
  expect(finiteJson({ known: 1, unknown: null })).toBe('{"known":1,"unknown":null}');
  expect(() => finiteJson({ capacity: { bitsPerSecond: Infinity } })).toThrow('no finite value for bitsPerSecond');
  const app = await emptyApp(context);
  const response = { 200: z.object({ share: z.number() }) };
  app.get('/nan', { schema: { response } }, () => ({ share: NaN }));
  expect((await app.inject('/nan')).json()).toMatchObject({ status: 400, detail: expect.stringContaining('share') });
});

test('headers that are too long get a problem too', async (context) => {
  const url = await (await emptyApp(context)).listen({ host: '127.0.0.1', port: 0 });
  const response = await fetch(url, { headers: { filler: 'x'.repeat(20_000) } });
  expect(response.headers.get('content-type')).toBe('application/problem+json');
  expect(await response.json()).toMatchObject({ status: 431 });
});

test('a body that is too large is refused without hanging up on its sender', async (context) => {
  const url = await (await emptyApp(context)).listen({ host: '127.0.0.1', port: 0 });
  const headers = { 'content-type': 'application/json' };
  const outgoing = request(`${url}/api/v1/plans`, { method: 'POST', headers }).end(Buffer.alloc(50e6));
  onTestFinished(() => void outgoing.destroy());
  const [[answer]] = await Promise.all([once(outgoing, 'response'), once(outgoing, 'finish')]);
  expect(answer.headers.connection).toBe('keep-alive');
  expect(await json(answer)).toMatchObject({ status: 413 });
});
