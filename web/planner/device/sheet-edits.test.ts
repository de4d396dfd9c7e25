import { expect, test } from 'vitest';
import { device, preset, sheetOf } from '../../../fixtures/testing/documents';
import { CATALOGUE } from '../../../shared/catalogue/devices';
import { sheetSchema, type Sheet } from '../../../shared/devices/sheet';
import { predict } from '../../../shared/explain/predict';
import { editSheet, withRulePointsOf, type Credits } from './sheet-edits';

const costOf = (rate: number) => ({ value: 1 / rate, origin: 'assumed', note: null }) as const;
const withPackets = (sheet: Sheet, rate: number, own?: Credits): Sheet =>
  editSheet(sheet, { firewall: { ...sheet.firewall!, tcpSubsequentSeconds: costOf(rate) } }, own);
const messagesOf = ({ warnings }: Sheet) => warnings.map(({ message }) => message);
const RATES = 'vendor,model,tcp_sessions_per_s,tcp_packets_per_s';

test('typed figures get an upload’s warnings, for as long as they hold', () => {
  const kept = { code: 'unknown-column', message: 'Not read.' };
  const typed = withPackets({ ...sheetOf(RATES, 'A,B,30000,300000'), warnings: [kept] }, 20_000);
  expect(messagesOf(sheetOf(RATES, 'A,B,30000,20000'))).toEqual([expect.stringContaining('30,000 a second is above')]);
  expect(messagesOf(typed)).toEqual([
    'New TCP sessions/s: 30,000 a second is above "TCP packets/s", which is 20,000 a second. Check both, and their units.',
    'Not read.',
  ]);
  expect(withPackets(typed, 300_000).warnings).toEqual([kept]);
  expect(messagesOf(withPackets(device('nftables-1.0.6'), 5e11))).toEqual([expect.stringContaining('unusually high')]);
});

test('renaming a built-in sheet changes no figure of its result, and doubts none', () => {
  for (const { document } of CATALOGUE) {
    const [before, after] = [document, editSheet(document, { model: 'Mine' })].map((sheet) =>
      predict(sheet, preset('tp4')),
    );
    expect(after!.range).toEqual(before!.range);
    expect(after!.warnings.filter(({ code }) => code === 'implausible-value')).toEqual([]);
  }
});

test('typing a cost drops a measured error, but does not narrow a wide range', () => {
  const fitted = device('nftables-1.0.6');
  expect(withPackets(fitted, 500_000).accuracy).toBeNull();
  const loose = { ...fitted, accuracy: { ...fitted.accuracy!, lowFactor: 0.4 } };
  expect(withPackets(loose, 500_000).accuracy).toMatchObject({ lowFactor: 0.4, runs: null });
});

test('what vouched for the old figures goes or is marked, unless the user typed it', () => {
  const renamed = editSheet(device('sonicwall-e5500'), { vendor: 'Acme' });
  const typed = withPackets(withPackets(renamed, 1), 300_000);
  expect(JSON.stringify(typed)).not.toContain('Beyene');
  expect(typed).toMatchObject({ source: 'Edited in the planner, and no longer as published.', warnings: [] });
  const lab = { ...sheetOf(RATES, 'A,B,30000,300000'), source: 'Our lab.', testMethod: 'RFC 2544', date: '2026-01-01' };
  expect(withPackets(lab, 1e6)).toMatchObject({
    source: 'Edited. The original: Our lab.',
    testMethod: 'Edited. The original: RFC 2544',
    date: null,
  });
  expect(withPackets(lab, 1e6, lab)).toMatchObject({ source: 'Our lab.', testMethod: 'RFC 2544', date: '2026-01-01' });
});

test('a configuration’s name does not claim what is switched off', () => {
  const threat = CATALOGUE.find(({ document }) => document.configuration === 'Threat protection')!.document;
  expect(editSheet(threat, { features: ['firewall'] }).configuration).toBe('Firewall');
  expect(messagesOf(editSheet({ ...threat, configuration: 'Branch with IPS' }, { features: ['firewall'] }))).toContain(
    'Despite its name, this configuration is predicted with IPS off.',
  );
});

test('a typed session rate holds with rules too', () => {
  const sheet = sheetOf(RATES, 'A,B,30000,300000');
  const original = {
    ...sheet.firewall!,
    rulePoints: [{ rules: 1000, sessionsPerSecond: 15_000, origin: 'measured' as const }],
  };
  const typed = withRulePointsOf(original, { ...original, tcpFirstSeconds: costOf(3000) });
  expect(sheetSchema.parse({ ...sheet, firewall: typed }).firewall?.rulePoints).toEqual([
    { rules: 1000, sessionsPerSecond: expect.closeTo(1500), origin: 'assumed' },
  ]);
  expect(withRulePointsOf(original, { ...typed, tcpFirstSeconds: original.tcpFirstSeconds })).toEqual(original);
});
