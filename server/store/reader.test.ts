import { expect, test } from 'vitest';
import { emptyStore } from '../../fixtures/testing/databases';
import { firewall } from '../../fixtures/testing/hosting';
import { listQuerySchema } from '../../shared/api/stored';
import { newestOf } from '../../shared/catalogue/versions';
import { ANONYMOUS } from './caller';
import { DEVICES } from './kinds';
import { Reader } from './reader';

test('a built-in device with two versions is listed once, served at each, and has both in its history', async (context) => {
  const first = { version: 1, document: firewall('One') };
  const second = { version: 2, document: firewall('One Plus') };
  const boxes = newestOf([first, second].map((entry) => ({ id: 'box', ...entry })));
  const builtIns = { all: () => boxes, near: () => boxes };
  const devices = new Reader(await (await emptyStore(context, 'SQLite')).open(), { ...DEVICES, builtIns });

  expect(await devices.list(ANONYMOUS, listQuerySchema.parse({}))).toMatchObject({
    items: [{ id: 'box', version: 2, model: 'One Plus', builtIn: true }],
    total: 1,
  });
  expect(await devices.get(ANONYMOUS, 'box')).toMatchObject(second);
  expect(await devices.get(ANONYMOUS, 'box@2')).toMatchObject({ ...second, model: 'One Plus' });
  expect(await devices.get(ANONYMOUS, 'box@1')).toMatchObject({ ...first, model: 'One' });
  await expect(devices.get(ANONYMOUS, 'box@3')).rejects.toMatchObject({ reason: 'not-found' });
  expect(await devices.history(ANONYMOUS, 'box')).toMatchObject([second, first]);
});
