/** Tables for a vendor to start from. Their names and round figures are placeholders, which may not be published. */
import Papa from 'papaparse';
import type { Cell } from 'write-excel-file/universal';
import { keysOf } from '../base/collections';
import type { Column } from '../tables/columns';
import { figuresOf, type ColumnFigure } from './column-figures';
import { LAB_COLUMNS, type LabColumn } from './lab-columns';
import type { Sheet } from './sheet';
import { SHEET_COLUMNS, type SheetColumn } from './sheet-columns';

const COLUMNS = { ...LAB_COLUMNS, ...SHEET_COLUMNS };
type TemplateColumn = keyof typeof COLUMNS;
type TemplateRow = Partial<Record<TemplateColumn, string | number>>;

export interface Template {
  id: string;
  title: string;
  rows: readonly TemplateRow[];
  /** In their order, where they are not a cost sheet's. */
  columns?: readonly TemplateColumn[];
}

interface SheetTemplate extends Template {
  /** The columns by whose made-up figures a sheet is known to come from it. */
  telltales: readonly [SheetColumn, ...SheetColumn[]];
}

export const MADE_UP_SOURCE = 'Placeholder: these figures are made up';

const DEVICE: TemplateRow = {
  vendor: 'Example',
  model: 'Model 1',
  firmware: '1.0',
  date: '2026-01-31',
  price: 1000,
  currency: 'USD',
  concurrent_sessions: 1_000_000,
};

const MEASURED: TemplateRow = {
  ...DEVICE,
  test_method: 'Placeholder: how it was measured',
  source: MADE_UP_SOURCE,
  port_mbps: 10_000,
  cores: 4,
};

const FIREWALL: TemplateRow = {
  ...MEASURED,
  configuration: 'Firewall',
  rule_set: 'No rules',
  tcp_sessions_per_s: 100_000,
  tcp_packets_per_s: 1_000_000,
  udp_sessions_per_s: 100_000,
  udp_packets_per_s: 1_000_000,
};

const IPS: TemplateRow = { ...MEASURED, configuration: 'IPS', rule_set: 'Placeholder: which rules were loaded' };
const SAME_IPS: TemplateRow = { vendor: IPS.vendor, model: IPS.model, configuration: 'IPS', firmware: IPS.firmware };

const DATASHEET: TemplateRow = {
  ...DEVICE,
  new_sessions_per_s: 100_000,
  packets_per_s: '',
  fw_large_packet_mbps: 10_000,
  fw_512_mbps: '',
  fw_64_mbps: 1000,
  fw_imix_mbps: '',
  fw_app_mix_mbps: '',
  ips_mbps: 2000,
  ngfw_mbps: '',
  threat_mbps: 1000,
  tls_mbps: 500,
  ipsec_mbps: 5000,
  conditions: MADE_UP_SOURCE,
  vendor_datasheet: 'https://example.com/datasheet.pdf',
};

export const TEMPLATES: readonly SheetTemplate[] = [
  {
    id: 'firewall',
    title: 'Measured firewall',
    rows: [FIREWALL],
    telltales: ['tcp_sessions_per_s', 'tcp_packets_per_s', 'udp_sessions_per_s', 'udp_packets_per_s'],
  },
  {
    id: 'ips',
    title: 'Measured IPS',
    rows: [
      { ...IPS, class: 'http_text', control_us: 1, data_us: 10, rfac: 0.5 },
      { ...SAME_IPS, class: 'tls', control_us: 1, data_us: 5, rfac: 0.1 },
      { ...SAME_IPS, class: 'dns', data_us: 5 },
    ],
    telltales: ['data_us', 'control_us', 'rfac'],
  },
  {
    id: 'datasheet',
    title: 'Datasheet figures',
    rows: [DATASHEET],
    // Those that every configuration of the row keeps.
    telltales: ['fw_large_packet_mbps', 'fw_64_mbps', 'new_sessions_per_s', 'tls_mbps', 'ipsec_mbps'],
  },
];

/** @param figures By the object's size in kB. */
function results(test: string, column: LabColumn, figures: Record<number, number>): TemplateRow[] {
  return Object.entries(figures).map(([size, figure]) => ({ test, object_kb: Number(size), [column]: figure }));
}

/** RFC 9411's tests and sizes. Nobody's own results are likely to equal these uneven figures. */
export const LAB_RESULTS = [
  ...results('http-connections', 'connections_per_s', { 1: 24903, 2: 23635, 4: 22331, 16: 15803, 64: 7188 }),
  ...results('http-throughput', 'transactions_per_s', { 1: 81599, 16: 28264, 64: 8991, 256: 2412 }),
  ...results('https-connections', 'connections_per_s', { 1: 3259, 2: 3219, 4: 3174, 16: 2873, 64: 2069 }),
  ...results('https-throughput', 'transactions_per_s', { 1: 21814, 16: 11485, 64: 4499, 256: 1311 }),
];

const LAB_DEVICE: TemplateRow = {
  ...SAME_IPS,
  configuration: '',
  features: 'firewall',
  throughput_mbps: '',
  rule_set: IPS.rule_set,
  date: '',
  source: MADE_UP_SOURCE,
  port_mbps: '',
  concurrent_sessions: '',
};

export const LAB_TEMPLATE: Template = {
  id: 'lab-report',
  title: 'Lab report (RFC 9411)',
  rows: LAB_RESULTS.map((row, at) => (at === 0 ? { ...LAB_DEVICE, ...row } : row)),
  columns: keysOf(LAB_COLUMNS),
};

export function isTemplateResult(column: LabColumn, figure: number | null): boolean {
  return LAB_RESULTS.some((row) => row[column] === figure);
}

type Placeholder = Omit<ColumnFigure, 'value'> & { message: string };

function placeholderTexts({ source, testMethod, ruleSet, datasheet }: Sheet): Placeholder[] {
  const texts = {
    source,
    test_method: testMethod,
    rule_set: ruleSet,
    conditions: datasheet?.conditions,
    vendor_datasheet: datasheet?.vendorDocument,
  };
  return keysOf(texts)
    .filter((column) => /^placeholder:/i.test(texts[column] ?? '') || texts[column] === DATASHEET.vendor_datasheet)
    .map((column) => ({ column, message: "This is still the template's placeholder. Replace it, or clear it." }));
}

function holdsFigure(figures: readonly ColumnFigure[], row: TemplateRow, column: SheetColumn): boolean {
  const { unit }: Column = SHEET_COLUMNS[column];
  const scale = unit === 'megabitsPerSecond' ? 1e6 : unit === 'microseconds' ? 1e-6 : 1;
  const own = figures.find((figure) => figure.column === column && (figure.className ?? row.class) === row.class);
  // A rate is stored as its inverse, so it may not come back exactly.
  return own !== undefined && Math.abs(own.value / scale / Number(row[column]) - 1) < 1e-9;
}

/** A real device may have the same round figures, so they count only beside something else from the template. */
function placeholderFigures(sheet: Sheet): Placeholder[] {
  const figures = figuresOf(sheet);
  const hasTrace =
    sheet.model === DEVICE.model ||
    sheet.date === DEVICE.date ||
    sheet.price?.amount === DEVICE.price ||
    holdsFigure(figures, DEVICE, 'concurrent_sessions');
  if (!hasTrace) return [];
  const message = "The figures of this row are still the template's, which are made up. Replace them with your own.";
  return TEMPLATES.flatMap(({ rows, telltales }) =>
    rows
      .filter((row) => telltales.every((column) => holdsFigure(figures, row, column)))
      .map((row) => ({ column: telltales[0], className: row.class?.toString(), message })),
  );
}

/** What a sheet still holds of a template. */
export function placeholdersIn(sheet: Sheet): Placeholder[] {
  return [...placeholderFigures(sheet), ...placeholderTexts(sheet)];
}

/** In the order of the column table. */
function columnsOf({ rows, columns = keysOf(SHEET_COLUMNS) }: Template): TemplateColumn[] {
  return columns.filter((name) => rows.some((row) => name in row));
}

export function templateCsv(template: Template): string {
  return `${Papa.unparse([...template.rows], { columns: columnsOf(template) })}\r\n`;
}

/** Rows that are formatted in advance, so that a firmware of 7.10 typed there stays as it is. */
const FORMATTED_ROWS = 100;

export async function templateXlsx(template: Template): Promise<Blob> {
  const { default: writeXlsxFile } = await import('write-excel-file/universal');
  const names = columnsOf(template);
  const cellOf = (name: TemplateColumn, value: string | number = ''): Cell => {
    const { unit }: Column = COLUMNS[name];
    if (typeof value === 'number') return value;
    return unit === undefined && name !== 'date' && name !== 'price'
      ? { value, type: String, format: '@' }
      : value || null;
  };
  const rows = Array.from({ length: FORMATTED_ROWS }, (_, at) =>
    names.map((name) => cellOf(name, template.rows[at]?.[name])),
  );
  return writeXlsxFile([names.map((value): Cell => ({ value, fontWeight: 'bold' })), ...rows], {
    sheet: template.title,
    stickyRowsCount: 1,
    columns: names.map((name) => ({ width: Math.max(12, name.length + 3) })),
  }).toBlob();
}
