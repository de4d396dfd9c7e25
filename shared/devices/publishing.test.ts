import { expect, test } from 'vitest';
import { sheetOf, sheetsOf } from '../../fixtures/testing/documents';
import { openText } from '../tables/content';
import { publishingFaults } from './publishing';
import { reviewSheets } from './read-sheets';
import { SHEET_FORMAT } from './sheet-columns';
import { templateCsv, TEMPLATES } from './templates';

function errorsIn(text: string, publisher: string | null = 'Acme') {
  return reviewSheets(openText(new TextEncoder().encode(text), SHEET_FORMAT), publisher).errors;
}

test.for(TEMPLATES)('the $id template cannot be published, even without its texts and names', (template) => {
  const csv = templateCsv(template).replaceAll('Example', 'Acme');
  expect(errorsIn(csv, null)).toEqual([]);
  expect(errorsIn(csv).length).toBeGreaterThan(1);
  const bare = csv.replace(/Placeholder:[^,\r]*|https:[^,\r]*|2026-01-31/g, '').replaceAll('Model 1', 'Wall');
  expect(errorsIn(bare)[0]).toMatchObject({ row: 2, message: expect.stringContaining('made up') });
  for (const sheet of sheetsOf(bare)) expect(publishingFaults(sheet, 'Acme')).not.toEqual([]);
});

test('a class that was left as the template has it is found among others that were filled in', () => {
  const csv = `vendor,model,date,class,control_us,data_us,rfac
Acme,Wall,2026-01-31,http_text,0.8,12,0.4
Acme,Wall,,tls,1,5,0.1`;
  expect(errorsIn(csv)).toMatchObject([{ row: 3, column: 'data_us' }]);
});

test('round figures of one’s own can be published', () => {
  const header =
    'vendor,model,tcp_sessions_per_s,tcp_packets_per_s,udp_sessions_per_s,udp_packets_per_s,concurrent_sessions';
  expect(errorsIn(`${header}\nAcme,A,100k,1M,100k,1M,2M\nAcme,B,100k,1M,120k,1M,1M`)).toEqual([]);
});

test('another vendor’s name is an error at its cell, or in JSON, but another case or spacing is not', () => {
  const header = 'Vendor,model,tcp_sessions_per_s,tcp_packets_per_s';
  expect(errorsIn(`${header}\nAC ME,A,5000,90000\nAcne,B,5000,90000`)).toMatchObject([{ row: 3, column: 'Vendor' }]);
  expect(errorsIn(JSON.stringify(sheetOf(header, 'Acne,B,5000,90000')))).toMatchObject([{ path: 'vendor of Acne B' }]);
});
