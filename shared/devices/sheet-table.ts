/** The cost sheet table that people type. Rows of one device, configuration and firmware merge into one sheet. */
import { groupBy } from '../base/collections';
import type { Problem } from '../base/errors';
import { FORMAT_VERSION } from '../base/limits';
import { originSchema, problemsOf, type Origin } from '../base/schema';
import { classKey } from '../traffic/classes';
import { classCostsSchema, type ClassCosts, type Figure } from './costs';
import type { SuspectFigure } from './plausibility';
import { sheetSchema, type Sheet } from './sheet';
import { cellIn, numberIn, type SheetRow } from './sheet-cells';
import {
  CEILING_FIELDS,
  CLASS_FIELDS,
  DATASHEET_FIELDS,
  FIREWALL_FIELDS,
  PRODUCT_FIELDS,
  SHEET_FIELDS,
  type SheetColumn,
} from './sheet-columns';

type Rows = readonly [SheetRow, ...SheetRow[]];
type Fields = Record<string, SheetColumn>;

const IDENTITY: SheetColumn[] = ['vendor', 'model', 'configuration', 'firmware'];
const CLASS_COSTS: SheetColumn[] = ['control_us', 'data_us', 'rfac'];

/** The row that gives a device's value for a column. Its other rows must agree, or leave the cell empty. */
function rowGiving(rows: Rows, name: SheetColumn): SheetRow {
  if (IDENTITY.includes(name)) return rows[0];
  const [first = rows[0], ...others] = rows.filter((row) => cellIn(row, name) !== null);
  const valueIn = (row: SheetRow): string => JSON.stringify(cellIn(row, name));
  for (const row of others.filter((other) => valueIn(other) !== valueIn(first))) {
    row.fail(name, `${first.label} gives this device another value. Tell them apart by configuration.`);
  }
  return first;
}

/** @param usual Its origin, unless the `origin` column says otherwise. */
function figureIn(row: SheetRow, name: SheetColumn, usual: Origin = 'measured'): Figure | null {
  const value = numberIn(row, name);
  if (value === null) return null;
  const origin = row.check(originSchema, row.keyword('origin') ?? usual, () => 'origin');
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
    transport: row.keyword('transport'),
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
      if (differing) row.fail(differing, `${first.label} gives this class another cost.`);
    }
    return readClass(first);
  });
}

function readSheet(rows: Rows): Sheet | null {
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
    ...section(SHEET_FIELDS, cell),
    features: cell('features') ?? [],
    evidence: isMeasured ? 'user' : 'datasheet',
    firewall,
    ips,
    ceilings: section(CEILING_FIELDS, ceiling) ?? {},
    datasheet,
    product: section(PRODUCT_FIELDS, cell),
  };
  // An unreadable cell counts as empty, which would only raise misleading faults in its neighbours.
  if (rows.some((row) => row.isFaulty)) return null;

  const result = sheetSchema.safeParse(value);
  if (result.success) return result.data;
  const fields = {
    ...SHEET_FIELDS,
    ...FIREWALL_FIELDS,
    ...CEILING_FIELDS,
    ...DATASHEET_FIELDS,
    ...PRODUCT_FIELDS,
    ips: 'class',
  } as const;
  for (const { path = '', message } of problemsOf(result.error.issues)) {
    const name = columnAt(path, fields) ?? 'tcp_sessions_per_s';
    rowGiving(rows, name).fail(name, message);
  }
  return null;
}

/** A firmware of 7.4 or 7-4 is what a spreadsheet takes for a day in April or July. */
function namesTurnedToDates([row]: Rows): SuspectFigure[] {
  const message = 'The spreadsheet stored this as a date. If it is not one, format the cell as text and type it again.';
  const dated = IDENTITY.filter((name) => row.cell(name).stored === 'date');
  return dated.map((column) => ({ code: 'implausible-value', column, message }));
}

interface TableSheet {
  sheet: Sheet;
  /** Warnings for the unknown columns that its rows fill. */
  unread: Problem[];
  doubtfulNames: SuspectFigure[];
  /** The cell that holds a figure. */
  locate: (remark: Omit<SuspectFigure, 'code'>) => Problem;
}

/** Leaves out the devices whose rows have faults, which those rows have then noted. */
export function sheetsInRows(allRows: readonly SheetRow[]): TableSheet[] {
  const devices = groupBy(allRows, (row) =>
    JSON.stringify(IDENTITY.map((name) => cellIn(row, name) && row.keyword(name))),
  );
  return [...devices.values()].flatMap((rows) => {
    const sheet = readSheet(rows);
    if (!sheet) return [];
    const locate: TableSheet['locate'] = ({ column, className, message }) =>
      (rows.find((row) => row.text('class') === className) ?? rowGiving(rows, column)).problemAt(column, message);
    const unread = [...new Set(rows.flatMap((row) => row.unread))];
    return [{ sheet, unread, doubtfulNames: namesTurnedToDates(rows), locate }];
  });
}
