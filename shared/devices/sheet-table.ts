/** The cost sheet table that people type. Rows of one device, configuration and firmware merge into one sheet. */
import { groupBy } from '../collections';
import { FORMAT_VERSION } from '../limits';
import { originSchema, problemsOf, type Notice, type Origin } from '../schema';
import { readTable } from '../tables/table';
import { classKey } from '../traffic/classes';
import { classCostsSchema, type ClassCosts, type Figure } from './costs';
import { sheetSchema, type Sheet } from './sheet';
import { cellIn, numberIn, type SheetRow } from './sheet-cells';
import {
  CEILING_FIELDS,
  CLASS_FIELDS,
  DATASHEET_FIELDS,
  FIREWALL_FIELDS,
  SHEET_COLUMNS,
  SHEET_FIELDS,
  type SheetColumn,
} from './sheet-columns';

type Rows = readonly [SheetRow, ...SheetRow[]];
type Fields = Record<string, SheetColumn>;

const IDENTITY: SheetColumn[] = ['vendor', 'model', 'configuration', 'firmware'];
const CLASS_COSTS: SheetColumn[] = ['control_us', 'data_us', 'rfac'];

/** The row that gives a device's value for a column. Its other rows must agree, or leave the cell empty. */
function rowGiving(rows: Rows, name: SheetColumn): SheetRow {
  const [first = rows[0], ...others] = rows.filter((row) => cellIn(row, name) !== null);
  const valueIn = (row: SheetRow): string => JSON.stringify(cellIn(row, name));
  for (const row of others.filter((other) => valueIn(other) !== valueIn(first))) {
    row.fail(name, `Row ${first.rowNumber} gives this device another value. Tell them apart by configuration.`);
  }
  return first;
}

/** @param usual Its origin, unless the `origin` column says otherwise. */
function figureIn(row: SheetRow, name: SheetColumn, usual: Origin = 'measured'): Figure | null {
  const value = numberIn(row, name);
  if (value === null) return null;
  const origin = row.check(originSchema, row.text('origin')?.toLowerCase() ?? usual, () => 'origin');
  return origin && { value, origin, note: null };
}

function costOf(rate: Figure | null): Figure | null {
  return rate && { ...rate, value: 1 / rate.value };
}

/** `null` when the table fills none of the fields. */
function section(fields: Fields, valueOf: (name: SheetColumn) => unknown): Record<string, unknown> | null {
  const entries = Object.entries(fields).map(([field, name]) => [field, valueOf(name)] as const);
  return entries.some(([, value]) => value !== null) ? Object.fromEntries(entries) : null;
}

function columnAt(path: string, fields: Fields): SheetColumn | undefined {
  return Object.entries(fields).find(([field]) => path.split('.').includes(field))?.[1];
}

function readClass(row: SheetRow): ClassCosts | null {
  const value = {
    name: row.text('class') ?? '',
    transport: row.text('transport')?.toLowerCase() ?? null,
    controlSeconds: figureIn(row, 'control_us'),
    dataSeconds: figureIn(row, 'data_us'),
    rFac: figureIn(row, 'rfac'),
  };
  return row.check(classCostsSchema, value, (path) => columnAt(path, CLASS_FIELDS) ?? 'class');
}

function readClasses(rows: Rows): (ClassCosts | null)[] {
  const priced = rows.filter((row) => row.text('class') !== null || CLASS_COSTS.some((c) => row.number(c) !== null));
  return [...groupBy(priced, (row) => classKey(row.text('class') ?? '')).values()].map(([first, ...repeats]) => {
    for (const row of repeats) {
      const differing = CLASS_COSTS.find((name) => row.number(name) !== first.number(name));
      if (differing) row.fail(differing, `Row ${first.rowNumber} gives this class another cost.`);
    }
    return readClass(first);
  });
}

function readSheet(rows: Rows, warnings: Notice[]): Sheet | null {
  const cell = (name: SheetColumn): unknown => cellIn(rowGiving(rows, name), name);
  const classes = readClasses(rows);
  const firewall = section(FIREWALL_FIELDS, (name) => costOf(figureIn(rowGiving(rows, name), name)));
  const ips = classes.length > 0 ? { classes } : null;
  const datasheet = section(DATASHEET_FIELDS, cell);
  const isMeasured = firewall !== null || ips !== null;
  const ceiling = (name: SheetColumn): Figure | null =>
    figureIn(rowGiving(rows, name), name, isMeasured ? 'measured' : 'derived');
  const value = {
    formatVersion: FORMAT_VERSION,
    kind: 'cost-sheet',
    ...section(SHEET_FIELDS, (name) => (IDENTITY.includes(name) ? rows[0].text(name) : cell(name))),
    features: cell('features') ?? [...(firewall ? ['firewall'] : []), ...(ips ? ['ips'] : [])],
    evidence: isMeasured ? 'user' : 'datasheet',
    firewall,
    ips,
    ceilings: section(CEILING_FIELDS, ceiling) ?? {},
    datasheet,
    warnings,
  };
  // An unreadable cell counts as empty, which would only raise misleading faults in its neighbours.
  if (rows.some((row) => row.isFaulty)) return null;

  const result = sheetSchema.safeParse(value);
  if (result.success) return result.data;
  const fields = { ...SHEET_FIELDS, ...FIREWALL_FIELDS, ...CEILING_FIELDS, ...DATASHEET_FIELDS, ips: 'class' } as const;
  for (const { path = '', message } of problemsOf(result.error.issues)) {
    const name = columnAt(path, fields) ?? 'tcp_sessions_per_s';
    (IDENTITY.includes(name) ? rows[0] : rowGiving(rows, name)).fail(name, message);
  }
  return null;
}

export function readSheetTable(text: string): Sheet[] {
  const table = readTable(text, { description: 'a cost sheet', columns: SHEET_COLUMNS, required: ['vendor', 'model'] });
  const devices = groupBy(table.rows, (row) => JSON.stringify(IDENTITY.map((name) => row.text(name)?.toLowerCase())));
  const sheets = [...devices.values()].map((rows) => readSheet(rows, table.warnings));
  table.throwProblems();
  return sheets.filter((sheet) => sheet !== null);
}
