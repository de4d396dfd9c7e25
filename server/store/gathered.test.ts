import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { gathered } from './gathered';

test('those who ask together share a query, and nobody gets one that began before they asked', async () => {
  const queries: string[][] = [];
  const find = gathered(async (ids) => {
    const query = queries.push(ids);
    await setImmediate();
    return ids.filter((id) => id !== 'gone').map((id) => ({ id, query }));
  });
  const together = ['a', 'b', 'a', 'gone'].map(find);
  await setImmediate();
  const rows = await Promise.all([...together, find('a')]);
  expect(queries).toEqual([['a', 'b', 'gone'], ['a']]);
  expect(rows.map((row) => row && `${row.id}${row.query}`)).toEqual(['a1', 'b1', 'a1', undefined, 'a2']);
});

test('a failed query fails all who shared it, and not those who ask later', async () => {
  let isDown = true;
  const find = gathered((ids) =>
    isDown ? Promise.reject(new Error('Down')) : Promise.resolve(ids.map((id) => ({ id }))),
  );
  expect((await Promise.allSettled(['a', 'b'].map(find))).map(({ status }) => status)).toEqual([
    'rejected',
    'rejected',
  ]);
  isDown = false;
  expect(await find('a')).toEqual({ id: 'a' });
});
