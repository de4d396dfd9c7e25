import { expect, onTestFinished, test } from 'vitest';
import { appOn, clientOf } from '../../fixtures/testing/hosting';
import { scratchFolder } from '../../fixtures/testing/needs';
import { openDatabase } from '../store/database';

const QUESTION = { device: 'sonicwall-e5500', traffic: 'tp1', scenario: { demandBitsPerSecond: 400e6 } };

test('answers in JSON and CSV, and names a faulty setting', async () => {
  const database = await openDatabase(scratchFolder());
  onTestFinished(() => database.destroy());
  const client = clientOf(await appOn(database));
  const post = (settings: object, query = '') => client('POST', `/what-ifs${query}`, { ...QUESTION, ...settings });

  const sweeps = [{ input: 'rules', from: 500, to: 1500 }];
  const answer = (await post({ sweeps, haMembers: 3, haMode: 'active-active' })).json();
  expect(answer).toMatchObject({ kind: 'what-if', memberDown: { activeMembers: 2 } });
  expect(answer.sweeps[0].points.map(({ value }: { value: number }) => value).slice(0, 2)).toEqual([500, 600]);
  expect((await post({}, '?format=csv')).body).toMatch(/E5500.*,sweep,syn-flood,/);

  const refused = await post({ sweeps: [{ input: 'rules', from: 5, to: 5 }] });
  expect([refused.statusCode, refused.body]).toEqual([400, expect.stringContaining('sweeps.0.to')]);
});
