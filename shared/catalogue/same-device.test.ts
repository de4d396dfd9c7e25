import { expect, test } from 'vitest';
import { device } from '../../fixtures/testing/documents';
import { deviceKey, saleOf, successorOf } from './same-device';

test('a model is known by any usual spelling, and a plus sign makes another model', () => {
  const keyOf = (model: string) => deviceKey({ vendor: 'Fortinet', model });
  expect(new Set(['FortiGate 60F', 'fortigate-60f', 'Fortinet FortiGate 60F'].map(keyOf)).size).toBe(1);
  expect(keyOf('RB 5+')).not.toBe(keyOf('RB 5'));
});

test.for([
  ['palo-alto-networks-pa-440', '2027-03-22', 'current'],
  ['palo-alto-networks-pa-440', '2027-03-23', 'retired'],
  ['fortinet-fortigate-100f', '2020-01-01', 'retired'],
  ['fortinet-fortigate-60f', '2040-01-01', 'current'],
  ['sonicwall-e5500', '2020-01-01', 'research'],
  ['nftables-1.0.6', '2020-01-01', 'research'],
])('%s on %s is %s', ([id, day, availability]) => {
  expect(saleOf([device(id)], day).availability).toBe(availability);
});

const sheet = (firmware: string | null, change = {}) => ({
  ...device('fortinet-fortigate-60f'),
  firmware,
  published: true,
  ...change,
});

test.for([
  ['7.2', ['7.0', '7.10', '7.9'], '7.10'],
  ['FortiOS 7.4.1', ['v7.4.2', '7.4'], 'v7.4.2'],
  ['7.4', ['7.4.0', '7.4.0-rc1', 'latest', null], undefined],
  ['7.4.0 beta 2', ['7.4.0'], '7.4.0'],
  ['R81.20', ['R81.10', 'R82'], 'R82'],
  [null, ['7.4'], undefined],
] as const)('on firmware %s, of %j the plan is offered %s', ([own, others, offered]) => {
  expect(
    successorOf(
      sheet(own),
      others.map((firmware) => sheet(firmware)),
    )?.firmware,
  ).toBe(offered);
});

test("a plan is offered no other model or set-up, and no private sheet in place of a vendor's or ours", () => {
  const others = [{ model: 'FortiGate 70F' }, { features: ['ips'] }, { published: false }];
  const sheets = others.map((change) => sheet('8', change));
  const ours = sheet(null, { published: false, builtIn: true });
  expect([successorOf(sheet('7'), sheets), successorOf(ours, sheets)]).toEqual([null, null]);
  expect(successorOf(sheet('7', { published: false }), sheets)).toBe(sheets[2]);
  expect(successorOf(ours, [sheet('7'), sheet('8')])?.firmware).toBe('8');
});
