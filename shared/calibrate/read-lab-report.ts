/** Reads a lab report: the results of RFC 9411's tests. docs/calibrating.md gives its columns. */
import { compact, groupBy, keysOf } from '../base/collections';
import { InputError, quote, type Problem } from '../base/errors';
import { formatBytes, formatList, formatNumber } from '../base/format';
import { LIMITS } from '../base/limits';
import { when } from '../base/notice';
import { isBareNumber } from '../base/quantity';
import { LAB_COLUMNS, LAB_FIGURES, LAB_FORMAT, RESULT_COLUMNS, type LabColumn } from '../devices/lab-columns';
import { sheetSchema } from '../devices/sheet';
import { SHEET_FIELDS } from '../devices/sheet-columns';
import { isTemplateResult, MADE_UP_SOURCE } from '../devices/templates';
import { findHeader, headerKey } from '../tables/columns';
import { parseDate } from '../tables/dates';
import type { Grid } from '../tables/grid';
import type { Row } from '../tables/row';
import { readTables, unreadNotice } from '../tables/table';
import { ETHERNET_HEADER_BYTES, FCS_BYTES, TYPED_HEADER_BYTES } from '../traffic/framing';
import { packetsOf } from '../traffic/mix';
import type { Bucket } from '../traffic/profile';
import { DEFAULT_ACKS_PER_DATA_PACKET, LAB_REQUEST_BYTES, labConnection } from '../traffic/typed-flow';
import { isDecrypted, type Identity, type Run, type RunSet } from './runs';

type LabRow = Row<LabColumn>;
type FigureColumn = (typeof LAB_FIGURES)[number];

const TESTS = [
  { name: 'http-connections', className: 'http_text', transactions: 1 },
  { name: 'http-throughput', className: 'http_text', transactions: 10 },
  { name: 'https-connections', className: 'tls', transactions: 1 },
  { name: 'https-throughput', className: 'tls', transactions: 10 },
];

/** Also as reports title them: "TCP/HTTPS Connections Per Second", "HTTP CPS". */
function testNamed(text: string): (typeof TESTS)[number] | undefined {
  const key = headerKey(text.replace(/^tcp\s*\/|inspected/gi, '')).replace(
    /(connection(s|spers)?|cps)$/,
    'connections',
  );
  return TESTS.find(({ name }) => headerKey(name) === key);
}

/** A cost sheet may have a throughput and a connection rate too, but has no object sizes and names none of the tests. */
export function isLabReport(grids: readonly Grid[]): boolean {
  const holdsOne = ({ rows }: Grid): boolean => {
    const { index, names } = findHeader(rows, RESULT_COLUMNS);
    const namesTest = rows.slice(index + 1, index + 3).some((cells) => cells.some(({ text }) => testNamed(text)));
    return names.size >= 2 && (namesTest || (names.has('test') && names.has('object_kb')));
  };
  return grids.some(holdsOne);
}

/** The mean of the throughput test's mixed objects: 0.2, 6, 8, 9, 10, 25, 26, 35, 59 and 347 KB, once each. */
const MIXED_OBJECT_BYTES = 52_520;
const MOST_OBJECT_BYTES = 1e9;

function objectBytesIn(row: LabRow): number | null {
  if (row.keyword('object_kb')?.startsWith('mix')) return MIXED_OBJECT_BYTES;
  const size = row.number('object_kb');
  const isInKilobytes = isBareNumber(row.text('object_kb') ?? '') && row.suffix('object_kb') === undefined;
  const bytes = (size ?? 0) * (isInKilobytes ? 1000 : 1);
  if (bytes >= 1 && bytes <= MOST_OBJECT_BYTES) return bytes;
  row.fail('object_kb', 'Enter the size of the object in kB, up to 1,000,000, or "mixed".');
  return null;
}

/** Of one connection with its requests, at the layer that the row's throughput is for. */
function bitsIn(row: LabRow, flow: Bucket): number {
  const { transactions = 1, frameBytes, payloadBytes } = flow;
  const requestPackets = transactions * (1 + DEFAULT_ACKS_PER_DATA_PACKET);
  const frames = frameBytes + transactions * LAB_REQUEST_BYTES + requestPackets * TYPED_HEADER_BYTES.tcp;
  const ethernet = (packetsOf(flow) + requestPackets) * (ETHERNET_HEADER_BYTES + FCS_BYTES);
  const layer = row.keyword('layer')?.replace(/^l(ayer)? ?/, '') ?? '2';
  const bytes = new Map([
    ['2', frames],
    ['3', frames - ethernet],
    ['7', payloadBytes],
  ]).get(layer);
  if (bytes === undefined) row.fail('layer', 'Must be 2, 3, or 7 for the objects alone.');
  return 8 * (bytes ?? frames);
}

/** Results that differ by more than this, where they cannot, are a slip and not noise. */
const CONTRADICTION = 1.5;
/** Headers and certificates, which we do not count, can outweigh a small object. */
const MOST_UNCOUNTED_BITS = 8 * 8000;
/** In connections a second. */
const RATES = { min: 0.01, max: 1e9 };

interface Result {
  run: Run;
  flow: Bucket;
  row: LabRow;
  column: FigureColumn;
}

/** `null` for a row with a fault, or with no figure yet. Of several figures, a count is taken before a bit rate. */
function readResult(row: LabRow): Result | null {
  const test = testNamed(row.text('test') ?? '');
  if (!test) row.fail('test', `Must be one of ${formatList(TESTS.map(({ name }) => name))}.`);
  const objectBytes = objectBytesIn(row);
  const figures = LAB_FIGURES.flatMap((column) => {
    const value = row.number(column);
    if (value !== null && value <= 0) row.fail(column, 'Must be above 0. Leave out a test that was not run.');
    return value === null ? [] : { column, value };
  });
  if (!test || objectBytes === null || row.isFaulty) return null;

  const flow = labConnection(objectBytes, test.transactions);
  const bits = bitsIn(row, flow);
  const perConnection = { connections_per_s: 1, transactions_per_s: test.transactions, throughput_mbps: bits / 1e6 };
  const [first, ...others] = figures.map(({ column, value }) => ({ column, rate: value / perConnection[column] }));
  if (!first) return null;
  if (first.rate < RATES.min || first.rate > RATES.max)
    row.fail(first.column, `This means ${formatNumber(first.rate)} connections a second. Check the unit.`);
  for (const { column, rate } of others) {
    const most = CONTRADICTION * (column === 'throughput_mbps' ? 1 + MOST_UNCOUNTED_BITS / bits : 1);
    if (rate > most * first.rate || CONTRADICTION * rate < first.rate) {
      row.fail(
        column,
        `This means ${formatNumber(rate, 3)} connections a second, but ${first.column} means ${formatNumber(first.rate, 3)}. Keep the one that is right.`,
      );
    }
  }
  const part = { name: test.className, transport: 'tcp', flows: 1, perFlow: flow, timers: null } as const;
  const name = `${test.name} ${objectBytes === MIXED_OBJECT_BYTES ? 'mixed' : formatBytes(objectBytes)}`;
  const run = { name, rules: null, parts: [part], seconds: 1 / first.rate };
  return row.isFaulty ? null : { run, flow, row, column: first.column };
}

/**
 * Whatever the costs are, a connection with at most twice another's work of each kind takes at most twice its time, and
 * decrypting makes nothing faster.
 */
function isTooSlowFor(one: Result, other: Result): boolean {
  if (isDecrypted(one.run) && !isDecrypted(other.run)) return false;
  const kinds = ['firstPackets', 'transactions', 'dataPackets', 'payloadBytes'] as const;
  const times = Math.max(...kinds.map((kind) => (one.flow[kind] ?? 1) / (other.flow[kind] ?? 1)));
  return one.run.seconds > CONTRADICTION * times * other.run.seconds;
}

/** The result that is at odds with the most others is the likeliest slip. */
function noteContradictions(results: readonly Result[]): void {
  const rivalsOf = (one: Result): Result[] =>
    results.filter((other) => isTooSlowFor(one, other) || isTooSlowFor(other, one));
  const [worst] = results
    .map((one) => ({ one, rivals: rivalsOf(one) }))
    .toSorted((a, b) => b.rivals.length - a.rivals.length);
  const rival = worst?.rivals[0];
  if (!rival) return;
  const { one } = worst;
  one.row.fail(
    one.column,
    `The results contradict each other: ${one.run.name} is too ${isTooSlowFor(one, rival) ? 'slow' : 'fast'} beside ${rival.run.name} ` +
      `(${rival.row.label.replace('Row', 'row')}). Check both figures and their units, and that one device and set-up gave them.`,
  );
}

const NAME_COLUMNS = ['vendor', 'model', 'configuration', 'firmware'] as const;

/** The sheet's fields that a lab report has columns for. */
const DEVICE_FIELDS = keysOf(SHEET_FIELDS).flatMap((field) =>
  keysOf(LAB_COLUMNS).flatMap((column) => (column === SHEET_FIELDS[field] ? { field, column } : [])),
);

function featureWords(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s,;+/|&]+/)
    .filter((word) => word !== '' && word !== 'and');
}

/** A value of the whole device, which each of its rows repeats or leaves empty. */
function stated<Value>(
  rows: readonly LabRow[],
  column: LabColumn,
  valueIn: (row: LabRow) => Value | null,
): Value | undefined {
  const [first, ...others] = compact(rows.map((row) => valueIn(row) !== null && { row, value: valueIn(row) }));
  const differing = others.find(({ value }) => JSON.stringify(value) !== JSON.stringify(first?.value));
  differing?.row.fail(column, `${first?.row.label} gives this device another value. Tell them apart by configuration.`);
  return first?.value ?? undefined;
}

function deviceIn(rows: readonly LabRow[]): Partial<Identity> {
  const fields = DEVICE_FIELDS.map(({ field, column }) => {
    const read = field === 'features' ? featureWords : field === 'date' ? parseDate : String;
    const valueIn = (row: LabRow): unknown => {
      const value = row.parse<unknown>(column, read);
      return value === null ? null : row.check(sheetSchema.shape[field], value, () => column);
    };
    return [field, stated(rows, column, valueIn)] as const;
  });
  const ceiling = (column: LabColumn, scale: number): NonNullable<Identity['ceilings']>['concurrentSessions'] => {
    const value = stated(rows, column, (row) => {
      const figure = row.number(column);
      if (figure !== null && figure <= 0) row.fail(column, 'Must be above 0.');
      return figure;
    });
    return value ? { value: scale * value, origin: 'measured' } : null;
  };
  return {
    ...Object.fromEntries(fields.filter(([, value]) => value !== undefined)),
    ceilings: { portBitsPerSecond: ceiling('port_mbps', 1e6), concurrentSessions: ceiling('concurrent_sessions', 1) },
  };
}

/** A row that names no device goes on with the one above it. */
function rowsByDevice(rows: readonly LabRow[]): [LabRow, ...LabRow[]][] {
  let names: (string | null)[] = [];
  const devices = groupBy(rows, (row) => {
    const own = NAME_COLUMNS.map((column) => row.keyword(column));
    const isNew = own.some((name, at) => name !== null && name !== names[at]);
    if (isNew) names = own;
    return JSON.stringify(names);
  });
  return [...devices.values()];
}

export interface LabReport extends RunSet {
  /** For a fault of the whole device. */
  firstRow: LabRow;
  /** The figures that are still the template's. */
  madeUp: Problem[];
}

/** One figure may equal the template's by chance. */
const MIN_MADE_UP = 2;

function readDevice(rows: [LabRow, ...LabRow[]], unread: readonly Problem[]): LabReport {
  if (rows.length > LIMITS.runs)
    throw new InputError(`A lab report may have at most ${LIMITS.runs} results for a device.`);
  const results = compact(rows.map(readResult));
  noteContradictions(results);
  const copied = results.filter(({ row, column }) => isTemplateResult(column, row.number(column)));
  const madeUp = copied.length < MIN_MADE_UP ? [] : copied;
  const blank = rows
    .filter((row) => !results.some((result) => result.row === row))
    .map(({ rowNumber }) => String(rowNumber));
  if (results.length === 0 && !rows.some((row) => row.isFaulty))
    rows[0].fail('test', `No test has a result yet. Fill in one of ${formatList(LAB_FIGURES)}.`);
  return {
    engine: 'ips',
    basis: 'loss-free-rate',
    runs: results.map(({ run }) => run),
    labDevice: { ...deviceIn(rows), ...(madeUp.length > 0 && { source: MADE_UP_SOURCE }) },
    warnings: [
      ...unread.map(unreadNotice),
      ...when(blank.length > 0, 'unmeasured-runs', `Left out, as they have no result: row ${formatList(blank)}.`),
    ],
    firstRow: rows[0],
    madeUp: madeUp.map(({ row, column }) =>
      row.problemAt(column, "This figure is still the template's, which is made up. Replace it with your own."),
    ),
  };
}

/** One for each device and configuration. Its tests may stand on several worksheets. */
export function readLabReports(grids: readonly Grid[]): { reports: LabReport[]; unread: Problem[] } {
  const tables = readTables(grids, LAB_FORMAT);
  const unread = tables.flatMap((table) => table.unread);
  const lacking = tables.find(({ has }) => !LAB_FIGURES.some(has));
  if (lacking) throw lacking.headerError(`A lab report needs one of the columns ${formatList(LAB_FIGURES)}.`);
  const reports = rowsByDevice(tables.flatMap(({ rows }) => rows)).map((rows) => readDevice(rows, unread));
  for (const table of tables) table.throwProblems();
  return { reports, unread };
}

/** The report of a file that must hold one device. */
export function readLabReport(grids: readonly Grid[]): RunSet {
  const [only, second] = readLabReports(grids).reports;
  if (!only || second) {
    const name = quote(compact(NAME_COLUMNS.map((column) => second?.labDevice?.[column])).join(' '));
    throw new InputError({
      row: second?.firstRow.rowNumber,
      message: `A second device or configuration, ${name}, starts here. Calibrate one at a time, or upload the file to publish them all.`,
    });
  }
  const { engine, basis, runs, labDevice, warnings } = only;
  return { engine, basis, runs, labDevice, warnings };
}
