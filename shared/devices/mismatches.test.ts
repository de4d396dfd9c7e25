import { expect, test } from 'vitest';
import { sheetsOf } from '../../fixtures/testing/documents';
import { reviewDocuments } from './read-sheets';

const COLUMNS =
  'vendor,model,configuration,features,tcp_sessions_per_s,tcp_packets_per_s,class,data_us,fw_large_packet_mbps,ips_mbps,test_method';

test.for([
  ['doubtful-name', 'has IPS on', ['A,B,Firewall only,,100k,1M,tls,5']],
  ['doubtful-name', 'has IPS on', ['A,B,IPS off,,100k,1M,tls,5']],
  ['doubtful-name', 'Row 3, column "configuration": This is empty', ['A,B,IPS,,,,tls,5', 'A,B,,,,,dns,4']],
  ['unused-figure', 'column "ips_mbps": No prediction uses', ['A,B,,,100k,1M,,,,1000']],
  ['unused-figure', 'column "ips_mbps": No prediction uses', ['A,B,Firewall,,,,,,5000,1000']],
  ['unused-figure', 'If the rates come from the datasheet', ['A,B,,,100k,1M,,,5000']],
] as const)('%s: %s, in %j', ([code, message, rows]) => {
  const sheets = sheetsOf(COLUMNS, ...rows);
  expect(sheets.flatMap(({ warnings }) => warnings)).toEqual([{ code, message: expect.stringContaining(message) }]);
  // The page sends a table's sheets as JSON.
  expect(reviewDocuments(sheets).sheets).toEqual(sheets);
});

test('a line that says what it means gets no warning', () => {
  const sheets = sheetsOf(
    COLUMNS,
    'A,B,Firewall,,100k,1M,,,5000,1000,RFC 3511',
    'A,B,"IPS on, logging off",,,,tls,5,,1000',
    'A,B,Strict IPS,,,,tls,9',
    'A,C,,,,,,,5000,1000',
  );
  expect(sheets.map(({ warnings }) => warnings)).toEqual([[], [], [], [], []]);
});
