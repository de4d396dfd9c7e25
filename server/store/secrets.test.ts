import { expect, test } from 'vitest';
import { hashPassword, verifyPassword } from './secrets';

test('a hash is salted, names its cost, and takes the password in either Unicode form', async () => {
  const [hash, again] = await Promise.all([hashPassword('caf\u00E9 au lait'), hashPassword('caf\u00E9 au lait')]);
  expect(hash).toMatch(/^scrypt\$32768\$8\$3\$/);
  expect(hash).not.toBe(again);
  expect(await verifyPassword('cafe\u0301 au lait', hash)).toBe(true);
  expect(await verifyPassword('cafe au lait', hash)).toBe(false);
});

test('no password matches where there is no hash', async () => {
  expect(await verifyPassword('')).toBe(false);
});
