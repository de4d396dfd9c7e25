import { describe, expect, test } from 'vitest';
import { DATABASES } from '../../fixtures/testing/databases';
import { preset } from '../../fixtures/testing/documents';
import {
  appOn,
  clientOf,
  firewall,
  ifMatch,
  PLAN,
  read,
  save,
  startHosting,
  warmUp,
} from '../../fixtures/testing/hosting';

const KINDS = [
  ['device', firewall('One')],
  ['profile', preset('tp1')],
  ['plan', PLAN],
] as const;

describe.for(DATABASES)('on %s', (kind) => {
  test.for(KINDS)(
    'a %s is private, but for a link that can be replaced and revoked',
    async ([noun, document], context) => {
      const { member, anonymous, stranger, administrator } = await startHosting(context, kind);
      const path = await save(member, `${noun}s`, document);
      const share = async (): Promise<string> => `/shared/${(await member('POST', `${path}/share`)).json().token}`;
      expect(await read(member, path)).toMatchObject({ editable: true, published: false, shared: false });

      const [first, second] = [await share(), await share()];
      expect((await anonymous('GET', first)).statusCode).toBe(404);
      expect(await read(anonymous, second)).toMatchObject({ kind: noun, version: 1, document });
      await member('PATCH', path, { name: 'Renamed' });
      expect((await read(anonymous, second)).name).toContain('Renamed');
      expect((await read(member, `/${noun}s?mine=true`)).items).toMatchObject([{ shared: true }]);
      for (const other of [anonymous, stranger, administrator]) {
        expect(await read(other, `/${noun}s?builtIn=false`)).toEqual({ items: [], total: 0 });
      }

      await member('DELETE', `${path}/share`);
      expect((await anonymous('GET', second)).statusCode).toBe(404);
      expect((await read(member, path)).shared).toBe(false);
    },
  );

  test("what was saved without accounts is the administrators' once they are on", async (context) => {
    const { database, anonymous, member, administrator } = await startHosting(context, kind);
    const path = await save(clientOf(await appOn(database)), 'plans', PLAN);
    for (const other of [anonymous, member]) expect((await other('GET', path)).statusCode).toBe(404);
    expect((await administrator('PATCH', path, { name: 'Ours' })).json()).toMatchObject({ version: 2, editable: true });
  });

  test('a change must start from the newest version', async (context) => {
    const { member } = await startHosting(context, kind);
    const path = await save(member, 'plans', PLAN);
    expect((await member('GET', path)).headers.etag).toBe('"1"');
    expect((await member('PUT', path, PLAN)).statusCode).toBe(428);
    expect((await member('PUT', path, PLAN, { 'if-match': '*' })).json()).toMatchObject({
      status: 400,
      path: 'if-match',
    });
    expect((await member('PUT', path, PLAN, { 'if-match': 'W/"1"' })).headers.etag).toBe('"2"');

    for (const [method, body] of [['PUT', PLAN], ['PATCH', { name: 'Late' }], ['DELETE']] as const) {
      expect((await member(method, path, body, ifMatch(1))).json()).toMatchObject({
        status: 409,
        detail: expect.stringContaining('you have version 1, and it is now at 2'),
      });
    }
    expect((await member('DELETE', path, undefined, ifMatch(2))).statusCode).toBe(204);
  });

  test('of changes made at once to one version, one is kept and the rest are conflicts', async (context) => {
    const { member, database } = await startHosting(context, kind);
    const path = await save(member, 'plans', PLAN);
    const names = Array.from({ length: 16 }, (_, index) => `Editor ${index}`);
    await warmUp(database);
    const answers = await Promise.all(names.map((name) => member('PUT', path, { ...PLAN, name }, ifMatch(1))));
    expect(answers.filter(({ statusCode }) => statusCode === 409)).toHaveLength(15);
    const winner = names[answers.findIndex(({ statusCode }) => statusCode === 200)];
    expect(await read(member, path)).toMatchObject({ version: 2, document: { name: winner } });
  });
});
