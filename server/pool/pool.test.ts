import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../fixtures/testing/needs';
import { Pool, type PoolLimits } from './pool';

const WORKER = `
  const { threadId } = require('node:worker_threads');
  const jobs = {
    id: () => threadId,
    spin() { for (;;); },
    hoard() { for (const all = []; ; ) all.push(Array(1000).fill(0.5)); },
    crash: () => new Promise(() => setImmediate(() => { throw new Error('The job broke.'); })),
    exit: () => process.exit(3),
  };
  module.exports = async ({ name }) => ({ result: await jobs[name]() });`;

function start(limits: Partial<PoolLimits> = {}) {
  const file = join(scratchFolder(), 'worker.cjs');
  writeFileSync(file, WORKER);
  const usual = { threads: 1, spareThreads: 1, waitingJobs: 2, waitSeconds: 50, jobSeconds: 50, heapMegabytes: 32 };
  const pool = new Pool(file, { ...usual, ...limits });
  onTestFinished(() => pool.close());
  const run = (name: string, signal = new AbortController().signal) =>
    pool.run<unknown>(null, { name, inputs: [] }, signal).catch((error: unknown) => error);
  return { pool, run };
}

const BUSY = { reason: 'unavailable', retryAfterSeconds: 5 };

test('jobs share a bounded number of threads', async () => {
  const { run } = start({ threads: 2, waitingJobs: 10 });
  expect(new Set(await Promise.all(Array.from({ length: 12 }, () => run('id')))).size).toBe(2);
});

test('a full queue refuses, and an abandoned job gives up its place or its thread', async () => {
  const { run } = start();
  const [running, waiting] = [new AbortController(), new AbortController()];
  const jobs = [run('spin', running.signal), run('spin', waiting.signal), run('id')];
  expect(await run('id')).toMatchObject(BUSY);
  waiting.abort('left the queue');
  jobs.push(run('id'));
  running.abort('left');
  expect(await Promise.all(jobs)).toEqual(['left', 'left the queue', expect.any(Number), expect.any(Number)]);
});

test('a job waits only so long, and closing the pool ends the one that runs', async () => {
  const { pool, run } = start({ waitSeconds: 0.05 });
  const running = run('spin');
  expect(await run('id')).toMatchObject(BUSY);
  await pool.close();
  expect([await running, await run('id')]).toMatchObject([BUSY, BUSY]);
});

test.for([
  ['spin', { jobSeconds: 2 }, { reason: 'too-costly', message: expect.stringContaining('limit of 2 s') }],
  ['hoard', {}, { reason: 'too-costly', message: expect.stringContaining('limit of 32 MB') }],
  ['crash', {}, { message: 'The job broke.' }],
  ['exit', {}, { message: expect.stringContaining('code: 3') }],
] as const)('after "%s", the next job gets a new thread', async ([name, limits, failure]) => {
  const { run } = start(limits);
  const [before, outcome, after] = await Promise.all([run('id'), run(name), run('id')]);
  expect(outcome).toMatchObject(failure);
  expect(after).toBeGreaterThan(Number(before));
});
