import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FairQueue, type QueueLimits } from './queue';

/** A job's user is the first letter of its name. It runs until it is told to end. */
function start(limits: Partial<QueueLimits>) {
  const queue = new FairQueue({ threads: 2, spareThreads: 0, waitingJobs: 10, waitSeconds: 50, ...limits });
  const running = new Map<string, () => void>();
  const refused: string[] = [];
  const stateAfter = async (names: string, step: (name: string) => unknown) => {
    names.split(' ').forEach(step);
    await setImmediate();
    return [...running.keys()].join(' ');
  };
  const add = (name: string) =>
    queue
      .inTurn(name[0]!, new AbortController().signal, () => new Promise<void>((end) => running.set(name, end)))
      .then(
        () => running.delete(name),
        () => refused.push(name),
      );
  return {
    refused,
    add: (names: string) => stateAfter(names, add),
    end: (names: string) => stateAfter(names, (name) => running.get(name)!()),
  };
}

test('a free thread goes to the user with the fewest jobs running', async () => {
  const { add, end } = start({});
  expect(await add('a1 a2 a3 a4 b1 b2')).toBe('a1 a2');
  expect(await end('a1')).toBe('a2 b1');
  expect(await end('b1')).toBe('a2 b2');
  expect(await end('a2 b2')).toBe('a3 a4');
});

test('users take turns when there are more of them than threads', async () => {
  const { add, end } = start({ threads: 1 });
  const order = [await add('a1 a2 b1 b2 c1 c2')];
  while (order.length < 6) order.push(await end(order.at(-1)!));
  expect(order).toEqual(['a1', 'b1', 'c1', 'a2', 'b2', 'c2']);
});

test('a spare thread is only for a user with no job running', async () => {
  const { add, end } = start({ spareThreads: 2 });
  expect(await add('a1 a2 a3 b1 b2 c1 d1')).toBe('a1 a2 b1 c1');
  expect(await end('a1')).toBe('a2 b1 c1 d1');
  expect(await end('c1 d1')).toBe('a2 b1');
  expect(await end('b1')).toBe('a2 b2');
});

test("one user's full line refuses nobody else", async () => {
  const { add, refused } = start({ threads: 1, waitingJobs: 1 });
  await add('a1 a2 a3 b1 b2');
  expect(refused).toEqual(['a3', 'b2']);
});
