/** Tables for a vendor to start from. Their names and round figures are placeholders. */
import Papa from 'papaparse';
import type { Cell } from 'write-excel-file/universal';
import { keysOf } from '../base/collections';
import type { Column } from '../tables/columns';
import { SHEET_COLUMNS, type SheetColumn } from './sheet-columns';

type TemplateRow = Partial<Record<SheetColumn, string | number>>;

export interface Template {
  id: string;
  title: string;
  rows: readonly TemplateRow[];
}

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
  source: 'Placeholder: these figures are made up',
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
  conditions: 'Placeholder: these figures are made up',
  vendor_datasheet: 'https://example.com/datasheet.pdf',
};

export const TEMPLATES: readonly Template[] = [
  { id: 'firewall', title: 'Measured firewall', rows: [FIREWALL] },
  {
    id: 'ips',
    title: 'Measured IPS',
    rows: [
      { ...IPS, class: 'http_text', control_us: 1, data_us: 10, rfac: 0.5 },
      { ...SAME_IPS, class: 'tls', control_us: 1, data_us: 5, rfac: 0.1 },
      { ...SAME_IPS, class: 'dns', data_us: 5 },
    ],
  },
  { id: 'datasheet', title: 'Datasheet figures', rows: [DATASHEET] },
];

/** In the order of the column table. */
function columnsOf({ rows }: Template): SheetColumn[] {
  return keysOf(SHEET_COLUMNS).filter((name) => rows.some((row) => name in row));
}

export function templateCsv(template: Template): string {
  return `${Papa.unparse([...template.rows], { columns: columnsOf(template) })}\r\n`;
}

/** Rows that are formatted in advance, so that a firmware of 7.10 typed there stays as it is. */
const FORMATTED_ROWS = 100;

export async function templateXlsx(template: Template): Promise<Blob> {
  const { default: writeXlsxFile } = await import('write-excel-file/universal');
  const names = columnsOf(template);
  const cellOf = (name: SheetColumn, value: string | number = ''): Cell => {
    const { unit }: Column = SHEET_COLUMNS[name];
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
