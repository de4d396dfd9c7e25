import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import type { Cell } from 'write-excel-file/universal';
import { profileOf, sheetsOf } from '../../fixtures/testing/documents';
import { importBytes } from '../../fixtures/testing/importing';
import { example } from '../../fixtures/testing/needs';
import { cellsOf, rawWorkbook, workbookOf, zipOf } from '../../fixtures/testing/workbooks';
import { InputError } from '../base/errors';
import { readRuns, readRunsFile } from '../calibrate/read-runs';
import { readSheetFile } from '../devices/read-sheets';
import { readWorkbook } from './workbook';

const RATES = ['vendor', 'model', 'tcp_sessions_per_s', 'tcp_packets_per_s'];
const BOX = ['A', 'B', 20_000, 500_000];
const COSTS = ['vendor', 'model', 'class', 'control_us', 'data_us'];

const sheetsIn = async (worksheets: Parameters<typeof workbookOf>[0]) => readSheetFile(await workbookOf(worksheets));
const withCell = async (header: string, cell: Cell) =>
  (
    await sheetsIn({
      S: [
        [...RATES, header],
        [...BOX, cell],
      ],
    })
  )[0];
const inline = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
const rawRates = (cells: string, settings?: string) =>
  rawWorkbook(
    `<sheetData><row>${RATES.map(inline).join('')}</row><row>${inline('A')}${inline('B')}${cells}</row></sheetData>`,
    settings,
  );

test('sheets, mixes and runs read as they do from CSV', async () => {
  expect(await sheetsIn({ S: cellsOf(example('snort.csv')) })).toEqual(sheetsOf(example('snort.csv')));
  const mix = await importBytes(await workbookOf({ S: cellsOf(example('tp1.csv')) }));
  expect(mix.classes).toEqual(profileOf(example('tp1.csv')).classes);
  const runs = 'run,tcp_first,tcp_subsequent,cpu_seconds\na,1000,9000,1.234';
  expect(await readRunsFile(await workbookOf({ S: cellsOf(runs) }))).toEqual(readRuns(runs));
});

test('a stored number is exact, whatever decimal mark the text cells use', async () => {
  const [sheet] = await sheetsIn({
    S: [
      [...COSTS, 'port_mbps'],
      ['A', 'B', 'tls', '3,5', 67.245, 123.456],
    ],
  });
  expect(sheet?.ips?.classes[0]).toMatchObject({
    controlSeconds: { value: 3.5e-6 },
    dataSeconds: { value: 67.245e-6 },
  });
  expect(sheet?.ceilings.portBitsPerSecond?.value).toBe(123_456_000);
  await expect(withCell('port_mbps', '1.234')).rejects.toThrow('"1.234" is ambiguous');
});

test.for<[string, Cell, object]>([
  ['firmware', 7.4, { firmware: '7.4' }],
  ['firmware', { value: 7.1, format: '0.00' }, { firmware: '7.10' }],
  ['date', { value: new Date('2026-02-01'), format: 'dd/mm/yyyy' }, { date: '2026-02-01' }],
  ['price', { value: 123.456, format: '#,##0.00\\ [$€-407]' }, { price: { amount: 123.456, currency: 'EUR' } }],
  ['price', { value: 1200, format: '_("$"* #,##0_);_("$"* \\(#,##0\\)' }, { price: { amount: 1200, currency: 'USD' } }],
  ['port_mbps', { value: 5, format: '0.0 "Gbps"' }, { ceilings: { portBitsPerSecond: { value: 5e9 } } }],
  [
    'concurrent_sessions',
    { value: 700_000, format: '0,"k"' },
    { ceilings: { concurrentSessions: { value: 700_000 } } },
  ],
])('%s stored as %j', async ([header, cell, expected]) => {
  expect(await withCell(header, cell)).toMatchObject(expected);
});

test('a percentage is not scaled twice under a header in percent', async () => {
  const rows = [
    ['A', 'B', 'tls', 1, 9, { value: 0.54, format: '0%' }],
    ['A', 'B', 'smtp', 1, 9, 54],
  ];
  const [sheet] = await sheetsIn({ S: [[...COSTS, 'rFac (%)'], ...rows] });
  expect(sheet?.ips?.classes.map(({ rFac }) => rFac?.value)).toEqual([0.54, 0.54]);
});

test('a duration may be stored as a time', async () => {
  const header = ['class', 'transport', 'flow_share', 'flow_bytes', 'duration'];
  const mix = await workbookOf({ S: [header, ['tls', 'tcp', 1, 5000, { value: 90 / 86_400, format: '[h]:mm:ss' }]] });
  expect((await importBytes(mix)).classes[0]?.typed?.durationSeconds).toBe(90);
});

test('a figure or a firmware that became a date is pointed out', async () => {
  const date = { value: new Date('2026-04-07'), format: 'd-mmm' };
  await expect(withCell('cores', date)).rejects.toThrow('column "cores": "2026-04-07"');
  expect((await withCell('firmware', date))?.warnings[0]?.message).toContain('stored this as a date');
});

test('merged cells hold for each row, and places are those of the worksheet', async () => {
  const table = (lastCost: Cell) => [
    [],
    [null, { value: 'Costs', columnSpan: 5 }],
    [null, ...COSTS],
    [null, { value: 'A', rowSpan: 2 }, { value: 'B', rowSpan: 2 }, 'tls', 1, 5],
    [null, null, null, 'smtp', 1, lastCost, null, 'a note beside it'],
  ];
  expect(await sheetsIn({ Lab: table(6) })).toEqual(sheetsOf(COSTS.join(), 'A,B,tls,1,5', 'A,B,smtp,1,6'));
  await expect(sheetsIn({ Lab: table('slow') })).rejects.toThrow('worksheet "Lab", row 5, column "data_us": "slow"');
});

test('a merged share is not counted once for each class', async () => {
  const rows = [
    ['tls', 'tcp', { value: 60, rowSpan: 2 }, 5000],
    ['smtp', 'tcp', null, 5000],
  ];
  const mix = await workbookOf({ S: [['class', 'transport', 'flow_share', 'flow_bytes'], ...rows] });
  await expect(importBytes(mix)).rejects.toThrow('row 3, column "flow_share": A merged cell');
});

describe('several worksheets', () => {
  test('merge by device, without the notes and the empty tables', async () => {
    const sheets = await sheetsIn({
      Notes: [
        ['Date', 'Source'],
        ['May', 'Lab'],
      ],
      Firewall: [RATES, BOX],
      Unused: [RATES],
      IPS: [COSTS, ['A', 'B', 'tls', 1, 5]],
    });
    expect(sheets).toMatchObject([{ features: ['firewall', 'ips'] }]);
  });

  test('one with a misspelt header is not taken for notes', async () => {
    const misspelt = [['vendr', ...RATES.slice(1)], BOX];
    await expect(sheetsIn({ Old: [RATES, BOX], New: misspelt })).rejects.toThrow('"New", row 1, column "vendor"');
  });

  test('two mixes are not added together', async () => {
    const mix = cellsOf(example('tp1.csv'));
    await expect(importBytes(await workbookOf({ Day: mix, Night: mix }))).rejects.toThrow(
      '"Day" and "Night" each hold',
    );
  });

  test('a hidden one is not read', () => {
    expect(readWorkbook(rawWorkbook('<sheetData/>', '<sheet name="Old" state="hidden" r:id="b"/>'))).toHaveLength(1);
  });
});

test('a formula gives its result', async () => {
  const [sheet] = await readSheetFile(rawRates('<c><f>2*10000</f><v>20000</v></c><c t="str"><f>X1</f><v>500k</v></c>'));
  expect(sheet).toEqual(sheetsOf(RATES.join(), BOX.join())[0]);
});

test.for([
  ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', '', 'The spreadsheet shows #DIV/0! here'],
  ['<c><f>A1*2</f><v/></c>', '', 'This formula has no result yet'],
  ['<c><f>A1*2</f><v>0</v></c>', '<calcPr fullCalcOnLoad="1"/>', 'This formula has no result yet'],
] as const)('%s is no empty cell', async ([cell, settings, message]) => {
  const workbook = rawRates(`<c><v>20000</v></c>${cell}`, settings);
  await expect(readSheetFile(workbook)).rejects.toThrow(`row 2, column "tcp_packets_per_s": ${message}`);
});

test('text is joined from its runs, without a guide to pronouncing it', () => {
  const text = '<x:r><x:t>R&amp;D_x000D_</x:t></x:r><x:r><x:t>東京</x:t></x:r><x:rPh><x:t>トウキョウ</x:t></x:rPh>';
  const [grid] = readWorkbook(rawWorkbook(`<x:row><x:c t="inlineStr"><x:is>${text}</x:is></x:c></x:row>`));
  expect(grid?.rows).toEqual([[{ text: 'R&D 東京' }]]);
});

const oneCell = (reference: string) => `<row><c r="${reference}"><v>1</v></c></row>`;
const wideMerges = `${oneCell('A1')}${oneCell('A10000')}${'<mergeCell ref="A1:GR10000"/>'.repeat(1000)}`;

test.for<[string, () => Uint8Array]>([
  ['40 MB unpacked', () => rawWorkbook(' '.repeat(41_000_000))],
  ['at most 10,000 rows', () => rawWorkbook(oneCell('XFD1048576'))],
  ['at most 200 columns', () => rawWorkbook(oneCell('XFD1'))],
  ['past the limit for a workbook', () => rawWorkbook(wideMerges)],
  ['damaged or cut short', () => rawWorkbook(oneCell('A1')).subarray(0, 200)],
  ['old .xls workbook, or one with a password', () => Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['OpenDocument', () => zipOf({ 'content.xml': '<a/>' })],
  ['a zip archive, not a workbook', () => zipOf({ 'sheet.csv': 'a,b' })],
  ['This is not a cost sheet', () => rawWorkbook('<sheetData/>')],
])('refuses with "%s"', async ([message, file]) => {
  await expect(readSheetFile(file())).rejects.toThrow(message);
});

test('any table reads the same as CSV, as TSV and as a workbook', async () => {
  const name = fc.stringMatching(/^[A-Z][a-z0-9é<&",; ]{0,8}x$/);
  const cost = fc.integer({ min: 1, max: 999_999 }).map((thousandths) => thousandths / 1000);
  const rows = fc.uniqueArray(fc.tuple(name, name, fc.constant('tls'), cost, cost), {
    minLength: 1,
    selector: ([, model]) => model.replaceAll(' ', ''),
  });
  const costsOf = (sheets: ReturnType<typeof sheetsOf>) => sheets.map(({ vendor, model, ips }) => [vendor, model, ips]);
  await fc.assert(
    fc.asyncProperty(rows, async (table) => {
      const quoted = [COSTS, ...table].map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`));
      const stored = costsOf(await sheetsIn({ S: [COSTS, ...table] }));
      expect(stored).toHaveLength(table.length);
      for (const separator of ',\t')
        expect(costsOf(sheetsOf(...quoted.map((row) => row.join(separator))))).toEqual(stored);
    }),
    { numRuns: 40 },
  );
});

test('a damaged workbook gives sheets or an input error, never a crash', async () => {
  const workbook = await workbookOf({
    S: [
      [...RATES, 'date'],
      [...BOX, { value: new Date(0), format: 'yyyy' }],
    ],
  });
  const parts = Object.entries(unzipSync(workbook)).map(([path, bytes]) => [path, strFromU8(bytes)] as const);
  const packed = fc
    .tuple(fc.nat(workbook.length - 1), fc.nat(255))
    .map(([at, byte]) => Uint8Array.from(workbook).with(at, byte));
  const inside = fc
    .tuple(
      fc.constantFrom(...parts),
      fc.nat(),
      fc.nat(12),
      fc.constantFrom('', '<', '"', '&#x110000;', '-', '9e99', '<c>'),
    )
    .map(([[path, xml], seed, length, text]) => {
      const at = seed % xml.length;
      return zipOf({ ...Object.fromEntries(parts), [path]: xml.slice(0, at) + text + xml.slice(at + length) });
    });
  await fc.assert(
    fc.asyncProperty(fc.oneof(packed, inside), async (bytes) => {
      const outcome = await readSheetFile(bytes).catch((error: unknown) => error);
      expect(outcome).toBeInstanceOf(Array.isArray(outcome) ? Array : InputError);
    }),
    { numRuns: 500 },
  );
});
