import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { SOME_DEVICES, device, preset, sheetsOf } from '../../../fixtures/testing/documents';
import { CATALOGUE } from '../../catalogue/devices';
import { PRESETS } from '../../catalogue/presets';
import { FEATURES, type Sheet } from '../../devices/sheet';
import { csvText } from '../../explain/csv';
import { answerExport } from '../../explain/export';
import { predict } from '../../explain/predict';
import { scenarioSchema, type ScenarioInput } from '../../model/scenario';
import { compareAnswer } from './answer';
import { compareSettingsSchema, comparisonSchema } from './schema';

function answerOf(sheets: readonly Sheet[], mix: string, scenario: ScenarioInput, settings: object = {}) {
  const question = { traffic: preset(mix), scenario: scenarioSchema.parse(scenario) };
  const candidates = sheets.map((document) => ({ id: null, version: null, document }));
  return { question, answer: compareAnswer(question, compareSettingsSchema.parse(settings), candidates) };
}
const compared = (...given: Parameters<typeof answerOf>) => answerOf(...given).answer.result;

const SHEETS = CATALOGUE.map(({ document }) => document);
const PAPER = [device('sonicwall-e5500'), device('fortinet-fortigate-one')];
const ofModel = (model: string) => SHEETS.filter((sheet) => sheet.model === model);

test('the winner changes with the mix', () => {
  const { devices, mixes } = compared(PAPER, 'tp1', { demandBitsPerSecond: 1e9 }, { mixes: ['tp2'] });
  expect(
    devices.map(({ model, verdict, capacity }) => [model, verdict, Math.round(capacity!.packetsPerSecond)]),
  ).toEqual([
    ['FortiGate-ONE', 'fits', 555_968],
    ['E5500', 'no', 286_152],
  ]);
  const [fortiGate, sonicWall] = mixes[0]!.bitsPerSecond;
  expect(sonicWall! / fortiGate!).toBeCloseTo(127_030 / 30_569.1, 3);
});

test('a device is shown in its lightest configuration with the features, and is unknown without one', () => {
  const sheets = [...ofModel('FortiGate 40F'), ...ofModel('PA-440'), PAPER[0]!];
  const shown = (...features: string[]) =>
    compared(sheets, 'office', { demandBitsPerSecond: 1e6 }, { features }).devices.map(
      ({ model, configuration, verdict }) => `${model} ${verdict === 'fits' ? configuration : verdict}`,
    );
  expect(shown().toSorted()).toEqual(['E5500 null', 'FortiGate 40F Firewall', 'PA-440 Firewall']);
  expect(shown('ips')).toEqual(['FortiGate 40F IPS', 'PA-440 Threat protection', 'E5500 unknown']);
  expect(shown('ips', 'tls')).toEqual([
    'FortiGate 40F TLS decryption',
    'PA-440 Threat protection with TLS decryption',
    'E5500 unknown',
  ]);
  expect(shown('threat', 'tls')[0]).toBe('FortiGate 40F Threat protection with TLS decryption');
  expect(compared(sheets, 'office', { demandBitsPerSecond: 1e6 }, { features: ['ips'] }).devices[2]).toMatchObject({
    capacity: null,
    utilisation: null,
    lacks: ['ips'],
  });
});

test('a needed service that the mix does not show applies to all of it, unless a share is given', () => {
  const at = (ipsecShare?: number) =>
    compared(
      ofModel('PA-440'),
      'rfc9411-throughput-256k',
      { demandBitsPerSecond: 1e6, ipsecShare },
      { features: ['ipsec'] },
    );
  expect(at().devices[0]).toMatchObject({ limitedBy: 'ipsec', capacity: { bitsPerSecond: expect.closeTo(1.1e9) } });
  expect(at().warnings[0]?.code).toBe('whole-share');
  expect(at(0.8).devices[0]?.range?.highBitsPerSecond).toBeCloseTo(1.375e9);
});

test('another mix shows what a comparison on that mix gives', () => {
  const on = (mix: string) =>
    compared(
      ofModel('FortiGate 90G'),
      mix,
      { demandBitsPerSecond: 1e9 },
      { features: ['ips', 'tls'], mixes: ['imix'] },
    );
  expect(on('office').mixes[0]?.bitsPerSecond).toEqual([on('imix').devices[0]?.capacity?.bitsPerSecond]);
});

test('of those that fit the cheapest comes first, and each has its cost per Gbit/s', () => {
  const sheets = sheetsOf(
    'vendor,model,fw_app_mix_mbps,new_sessions_per_s,price,currency',
    'A,Unpriced,1000,1e6,,',
    'A,Dear,2000,1e6,9000,EUR',
    'A,Cheap,4000,1e6,6000,EUR',
    'A,Small,100,1e6,10,EUR',
  );
  const { devices } = compared(sheets, 'rfc9411-throughput-256k', { demandBitsPerSecond: 300e6 });
  expect(devices.map(({ model, pricePerGigabit }) => [model, pricePerGigabit?.amount])).toEqual([
    ['Cheap', expect.closeTo(1500)],
    ['Dear', expect.closeTo(4500)],
    ['Unpriced', undefined],
    ['Small', expect.closeTo(100)],
  ]);
});

test('growth gives the dates at which a device passes its target and runs out', () => {
  // 1,000 Mbit/s is 2² times the demand, so doubling each year reaches it in two years, and half of it in one.
  const scenario = { demandBitsPerSecond: 250e6, yearlyGrowth: 1, targetUtilisation: 0.5, demandDate: '2030-01-01' };
  const at = (change: object) =>
    compared([device('fortinet-fortigate-40f-ips')], 'campus', { ...scenario, ...change }).devices[0]?.growth;
  expect(at({})).toEqual({
    from: '2030-01-01',
    overTargetOn: '2031-01-01',
    runsOutOn: '2032-01-01',
    mayRunOutOn: '2031-01-01',
  });
  expect(at({ demandBitsPerSecond: 2e9 })?.runsOutOn).toBe('2030-01-01');
  expect(at({ yearlyGrowth: 1e-9 })?.runsOutOn).toBeNull();
  expect(at({ yearlyGrowth: 0 })).toBeNull();
});

test('it asks for a demand', () => {
  expect(() => compared(PAPER, 'tp1', {})).toThrow('needs a demand');
});

test('every row is what a prediction of that device gives, and those that fit come first', () => {
  const someModels = [...new Set(SOME_DEVICES.flatMap(({ document }) => ofModel(document.model)))];
  const ORDER = ['fits', 'marginal', 'no', 'unknown'];
  fc.assert(
    fc.property(
      fc.constantFrom(...PRESETS.map(({ id }) => id)),
      fc.integer({ min: 1e6, max: 2e10 }),
      fc.subarray([...FEATURES], { maxLength: 2 }),
      (mix, demandBitsPerSecond, features) => {
        const { answer } = answerOf(someModels, mix, { demandBitsPerSecond }, { features });
        const { devices, scenario } = comparisonSchema.parse(answer.result);
        const places = devices.map(({ verdict }) => ORDER.indexOf(verdict));
        expect(places).toEqual(places.toSorted((a, b) => a - b));
        const priced = answer.ranked.filter(({ device: row }) => row.lacks.length === 0);
        for (const { choice, device: row } of priced) {
          const { capacity, verdict, limitedBy, range } = predict(choice.document, preset(mix), scenario);
          expect(row).toMatchObject({ capacity, verdict, limitedBy, range });
        }
        expect(JSON.stringify(answer.blocks)).not.toMatch(/NaN|undefined/);
      },
    ),
    { numRuns: 25 },
  );
});

test('the CSV has a row for each device, with unknown left empty', () => {
  const { question, answer } = answerOf(
    [...PAPER, device('snort-2.9.1')],
    'wikipedia-1',
    { demandBitsPerSecond: 10e6 },
    { features: ['ips'] },
  );
  const { data } = Papa.parse<Record<string, string>>(csvText(answerExport(answer, question).csv()), {
    header: true,
  });
  expect(data.filter(({ record }) => record === 'rank')).toMatchObject([
    { vendor: 'Snort', verdict: 'fits', limited_by: 'cpu', evidence: 'paper' },
    { model: 'E5500', verdict: 'unknown', bits_per_s: '', note: 'No figures for IPS (research measurement)' },
    { model: 'FortiGate-ONE', verdict: 'unknown' },
  ]);
});
