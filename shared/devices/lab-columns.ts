/** The columns of a lab report. Those about the device are a cost sheet's. */
import type { Columns } from '../tables/columns';
import type { TableFormat } from '../tables/table';
import { SHEET_COLUMNS } from './sheet-columns';

export const RESULT_COLUMNS = {
  test: { aliases: ['test name', 'test case', 'benchmark'] },
  // A number with no unit, in its cell or its header, is in kB.
  object_kb: { unit: 'bytes', magnitude: 'small', aliases: ['object', 'object size', 'response size'] },
  connections_per_s: {
    unit: 'perSecond',
    magnitude: 'large',
    aliases: ['cps', 'tcp connections/s'],
    stems: ['connections'],
  },
  transactions_per_s: {
    unit: 'perSecond',
    magnitude: 'large',
    aliases: ['tps', 'http transactions/s'],
    stems: ['transactions'],
  },
  throughput_mbps: { unit: 'megabitsPerSecond', magnitude: 'large', stems: ['throughput', 'inspected throughput'] },
} satisfies Columns<string>;

export const LAB_FIGURES = ['connections_per_s', 'transactions_per_s', 'throughput_mbps'] as const;

const { vendor, model, configuration, firmware, features, rule_set, test_method, date, source } = SHEET_COLUMNS;
const { port_mbps, concurrent_sessions } = SHEET_COLUMNS;

export const LAB_COLUMNS = {
  vendor,
  model,
  configuration,
  firmware,
  features,
  ...RESULT_COLUMNS,
  layer: { aliases: ['throughput layer', 'osi layer'] },
  rule_set,
  test_method,
  date,
  source,
  port_mbps,
  concurrent_sessions,
} satisfies Columns<string>;
export type LabColumn = keyof typeof LAB_COLUMNS;

export const LAB_FORMAT: TableFormat<LabColumn> = {
  description: 'a lab report',
  expected: 'a lab report in CSV or XLSX',
  columns: LAB_COLUMNS,
  required: ['test', 'object_kb'],
};

/** For opening a file that holds either this kind of table or a lab report. */
export function orLabReport(format: TableFormat<string>): TableFormat<string> {
  return { ...format, columns: { ...LAB_COLUMNS, ...format.columns } };
}
