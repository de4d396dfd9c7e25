import { expect, test } from 'vitest';
import { preset, sheetsOf } from '../../../fixtures/testing/documents';
import { CATALOGUE } from '../../catalogue/devices';
import { csvText } from '../../explain/csv';
import { compare } from '../../library';
import { scenarioSchema } from '../../model/scenario';
import { answerBlocks, compareAnswer } from './answer';
import type { Candidate } from './candidates';
import { compareSettingsSchema } from './schema';

const oursOf = (...models: string[]): Candidate[] =>
  CATALOGUE.filter(({ document }) => models.includes(document.model)).map((entry) => ({ ...entry, builtIn: true }));

function answerFor(candidates: Candidate[], demandBitsPerSecond: number, features: string[] = []) {
  const scenario = scenarioSchema.parse({ demandBitsPerSecond, features });
  return compareAnswer({ traffic: preset('office'), scenario }, compareSettingsSchema.parse({}), candidates);
}

test('with only a rate typed, the leader can be bought, and retired and research devices follow all others', () => {
  const request = { traffic: 'office', scenario: { demandBitsPerSecond: 5e8 } };
  const { devices, assumptions } = compare(request);
  expect(devices[0]).toMatchObject({ verdict: 'fits', availability: 'current' });
  const last = devices.slice(devices.findIndex(({ availability }) => availability !== 'current'));
  expect(new Set(last.map(({ availability }) => availability))).toEqual(new Set(['retired', 'research']));
  expect(assumptions.map(({ code }) => code)).toContain('retired-last');

  const included = compare({ ...request, includeRetired: true }).devices.map(({ verdict }) => verdict);
  expect(included).toHaveLength(devices.length);
  expect(included.lastIndexOf('fits') + 1).toBe(included.filter((verdict) => verdict === 'fits').length);
});

test('a retired device that is asked for ranks on its merit, and is still called retired', () => {
  const devices = ['mikrotik-rb750r2', 'fortinet-fortigate-600f'];
  const [leader] = compare({ traffic: 'office', scenario: { demandBitsPerSecond: 2e9 }, devices }).devices;
  expect(leader).toMatchObject({ model: 'FortiGate 600F', availability: 'retired', isRankedLast: false });
});

test('where only a retired device fits, the headline and the exports say both', () => {
  const { result, csv } = answerFor(oursOf('RB750r2', 'FortiGate 600F'), 2e9);
  expect(result.devices.map(({ verdict }) => verdict)).toEqual(['no', 'fits']);
  expect(answerBlocks(result)[0]).toMatchObject({
    label: expect.stringMatching(/600F.*no longer sold.* fits, but no current device/),
    reason: expect.stringContaining('RB750r2'),
  });
  expect(csvText([csv])).toMatch(/600F.*no longer sold/);
});

test('an IPS sensor leads only where an IPS is asked for, and never answers a need for a firewall', () => {
  const rows = (...features: string[]) =>
    answerFor(oursOf('NS9500 10G', 'FortiGate 3500G'), 1e9, features).result.devices.map(
      ({ vendor, verdict }) => `${vendor} ${verdict}`,
    );
  expect(rows()).toEqual(['Fortinet fits', 'Trellix fits']);
  expect(rows('ips')).toEqual(['Trellix fits', 'Fortinet fits']);
  expect(rows('firewall', 'ips')).toEqual(['Fortinet fits', 'Trellix unknown']);
});

/** A sheet of the retired FortiGate 100F, whose datasheet gives 20 Gbit/s as a firewall and 1 with threat protection. */
function saved(features: string, packetsPerSecond: number, change = {}): Candidate {
  const [sheet] = sheetsOf(
    'vendor,model,features,tcp_sessions_per_s,tcp_packets_per_s,udp_sessions_per_s,udp_packets_per_s',
    `Fortinet,FortiGate-100F,${features}${`,${packetsPerSecond}`.repeat(4)}`,
  );
  return { id: 'saved', version: 1, published: true, document: { ...sheet, evidence: 'vendor' }, ...change };
}

test.for([
  ['stands in for our copy', saved('firewall', 1e6), [], ['saved fits']],
  ['stands in where it is too small', saved('firewall', 1e3), [], ['saved no']],
  ['rules out what it lacks where it is too small without', saved('firewall', 1e3), ['threat'], ['saved no']],
  ['leaves our copy for what it lacks', saved('firewall', 1e6), ['threat'], ['ours fits', 'saved unknown']],
  ['leaves our copy of a lighter set-up', saved('firewall threat', 1e3), [], ['ours fits', 'saved no']],
  ['hides nothing when it is private', saved('firewall', 1e3, { published: false }), [], ['ours fits', 'saved no']],
] as const)("a vendor's sheet %s", ([, sheet, features, rows]) => {
  const { devices } = answerFor([sheet, ...oursOf('FortiGate 100F')], 5e7, [...features]).result;
  expect(devices.map(({ id, verdict }) => `${id === 'saved' ? id : 'ours'} ${verdict}`)).toEqual(rows);
  expect(devices.map(({ availability }) => availability)).toEqual(rows.map(() => 'retired'));
  expect(devices.some(({ standsInFor }) => standsInFor)).toBe(rows.length === 1);
});
