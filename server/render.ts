/** Turns an export into the bytes of one format, for the command line and the routes alike. */
import { csvText } from '../shared/report/csv-table';
import type { Export } from '../shared/report/export';
import type { Paper } from '../shared/report/paper';

export async function renderFile(exported: Export, format: 'csv' | 'pdf', paper: Paper): Promise<string | Uint8Array> {
  return format === 'csv'
    ? csvText(exported.csv())
    : (await import('./pdf/render')).renderPdf(exported.document(), paper);
}
