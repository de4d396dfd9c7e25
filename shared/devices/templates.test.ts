import { expect, test } from 'vitest';
import { preset, sheetsOf } from '../../fixtures/testing/documents';
import { predict } from '../explain/predict';
import { readSheetFile } from './read-sheets';
import { templateCsv, TEMPLATES, templateXlsx } from './templates';

test.for(TEMPLATES)('the $id template reads back alike as CSV and XLSX, and predicts', async (template) => {
  const sheets = sheetsOf(templateCsv(template));
  const workbook = await templateXlsx(template);
  expect(await readSheetFile(new Uint8Array(await workbook.arrayBuffer()))).toEqual(sheets);
  expect(sheets).toHaveLength(template.id === 'datasheet' ? 4 : 1);
  for (const sheet of sheets) {
    expect(sheet).toMatchObject({ vendor: 'Example', firmware: '1.0', date: '2026-01-31', warnings: [] });
    expect(predict(sheet, preset('office')).capacity.bitsPerSecond).toBeGreaterThan(1e8);
  }
});
