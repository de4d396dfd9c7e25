import { describe, expect, test } from 'vitest';
import { DATABASES } from '../../fixtures/testing/databases';
import {
  bearer,
  clientOf,
  firewall,
  PASSWORD,
  read,
  save,
  startHosting,
  VENDOR,
  warmUp,
} from '../../fixtures/testing/hosting';
import type { AuditEvent } from '../../shared/api/accounts';

describe.for(DATABASES)('on %s', (kind) => {
  test('an account needs a free name, and a vendor exactly if it is one', async (context) => {
    const { administrator } = await startHosting(context, kind);
    const create = async (account: object) =>
      (await administrator('POST', '/accounts', { name: 'Ann', password: PASSWORD, ...account })).json();
    expect(await create({ role: 'member', name: 'Mem Ber' })).toMatchObject({ status: 409 });
    expect(await create({ role: 'vendor' })).toMatchObject({ status: 400, path: 'vendor' });
    expect(await create({ role: 'member', vendor: 'New' })).toMatchObject({ status: 400, path: 'vendor' });
    const ann = await create({ role: 'vendor', vendor: VENDOR.toUpperCase() });
    expect(ann).toEqual({
      id: ann.id,
      name: 'Ann',
      role: 'vendor',
      vendor: VENDOR,
      disabled: false,
      createdAt: ann.createdAt,
    });
    expect((await read(administrator, '/accounts')).items).toContainEqual(ann);
    expect((await read(administrator, '/vendors')).items).toMatchObject([{ name: VENDOR }, { name: 'Rival' }]);
  });

  test('a new role holds at once, and a reset or disabling ends the sessions for good', async (context) => {
    const { administrator, vendor, member, stranger } = await startHosting(context, kind);
    const path = await save(vendor, 'devices', firewall('One'));
    expect((await administrator('PATCH', '/accounts/vendor', { role: 'member' })).json().vendor).toBeNull();
    expect((await vendor('DELETE', path)).statusCode).toBe(403);

    await administrator('PATCH', '/accounts/member', { password: 'a new long password' });
    for (const disabled of [true, false]) await administrator('PATCH', '/accounts/stranger', { disabled });
    for (const client of [member, stranger]) expect((await read(client, '/session')).account).toBeNull();
    expect((await administrator('PATCH', '/accounts/nobody', {})).statusCode).toBe(404);
  });

  test('the last administrator stays, even when two step down at once', async (context) => {
    const { administrator, member, database } = await startHosting(context, kind);
    for (const change of [{ disabled: true }, { role: 'member' }]) {
      expect((await administrator('PATCH', '/accounts/administrator', change)).statusCode).toBe(409);
    }
    await administrator('PATCH', '/accounts/member', { role: 'administrator' });
    await warmUp(database);
    const answers = await Promise.all([
      administrator('PATCH', '/accounts/administrator', { role: 'member' }),
      member('PATCH', '/accounts/member', { disabled: true }),
    ]);
    expect(new Set(answers.map(({ statusCode }) => statusCode))).toEqual(new Set([200, 409]));
  });

  test("a vendor's token is shown once, listed to that vendor only, and works until it is revoked", async (context) => {
    const { app, vendor, rival, administrator } = await startHosting(context, kind);
    const { token, ...listed } = (await rival('POST', '/tokens', { label: 'Lab' })).json();
    expect((await read(rival, '/tokens')).items).toEqual([listed]);
    expect((await read(vendor, '/tokens')).items).toMatchObject([{ vendor: VENDOR }]);
    expect((await read(administrator, '/tokens')).total).toBe(2);
    expect((await administrator('POST', '/tokens', {})).json()).toMatchObject({ status: 400, path: 'vendor' });

    const publish = () => clientOf(app, bearer(token))('POST', '/devices', firewall('One', { vendor: 'Rival' }));
    expect((await publish()).statusCode).toBe(201);
    await rival('DELETE', `/tokens/${listed.id}`);
    expect((await publish()).statusCode).toBe(401);
  });

  test('the audit log tells who did what, in order, and leaves out private work and refusals', async (context) => {
    const { administrator, vendor, token, member } = await startHosting(context, kind);
    const path = await save(token, 'devices', firewall('One'));
    await save(token, 'devices', firewall('One'));
    await save(vendor, 'devices', firewall('One', { cores: 2 }));
    await administrator('PUT', `${path}/withdrawal`, { reason: 'Disputed.' });
    await administrator('DELETE', `${path}/withdrawal`);
    await vendor('DELETE', path);
    await member('DELETE', await save(member, 'devices', firewall('Private')));
    await token('POST', '/devices', [firewall('Two'), firewall('Two', { vendor: 'Rival' })]);
    await administrator('PATCH', '/accounts/administrator', { disabled: true });
    await vendor('DELETE', `/tokens/${(await read(vendor, '/tokens')).items[0].id}`);
    await administrator('POST', '/accounts', { name: 'Ann', password: PASSWORD, role: 'member' });
    await administrator('PATCH', '/accounts/rival', { disabled: true, password: PASSWORD });

    const { items, total } = await read(administrator, '/audit');
    const sheet = `${VENDOR} One`;
    expect(
      items.toReversed().map(({ actor, action, subject, detail }: AuditEvent) => [actor, action, subject, detail]),
    ).toEqual([
      ['the test', 'create-token', VENDOR, 'CI'],
      [`${VENDOR}'s token "CI"`, 'publish', sheet, 'Version 1'],
      ['vendor', 'new-version', sheet, 'Version 2'],
      ['administrator', 'withdraw', sheet, 'Disputed.'],
      ['administrator', 'reinstate', sheet, null],
      ['vendor', 'delete', sheet, null],
      ['vendor', 'revoke-token', VENDOR, 'CI'],
      ['administrator', 'create-account', 'Ann', 'member'],
      ['administrator', 'change-account', 'rival', 'vendor for Rival → vendor for Rival, disabled'],
      ['administrator', 'change-password', 'rival', null],
    ]);
    expect(await read(administrator, '/audit?limit=2&offset=3')).toEqual({ items: items.slice(3, 5), total });
  });

  test('what cannot be audited is not published', async (context) => {
    const { app, database, token } = await startHosting(context, kind);
    app.log.level = 'silent';
    await database.schema.dropTable('audit_events').execute();
    expect((await token('POST', '/devices', firewall('One'))).statusCode).toBe(500);
    expect((await read(token, '/devices?builtIn=false')).total).toBe(0);
  });
});
