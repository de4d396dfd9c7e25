/** Turns an export into the bytes of one format, for the command line and the routes alike. */
import type { Paper } from '../shared/explain/blocks';
import { csvText } from '../shared/explain/csv';
import type { Export } from '../shared/explain/export';

export async function renderFile(exported: Export, format: 'csv' | 'pdf', paper: Paper): Promise<string | Uint8Array> {
  return format === 'csv'
    ? csvText(exported.csv())
    : (await import('./pdf/render')).renderPdf(exported.document(), paper);
}
