import { expect, test } from 'vitest';
import { decodeText } from './text';

const decoded = (bytes: Uint8Array) => decodeText(bytes, 'a table');

test.for(['Müller,5', 'Señal,67 µs', 'Système,900 €', '東京,5'])('%s reads the same in UTF-8 and UTF-16', (text) => {
  const utf16 = () => Buffer.from(`\uFEFF${text}`, 'utf16le');
  for (const bytes of [Buffer.from(text), Buffer.from(`\uFEFF${text}`), utf16(), utf16().swap16()]) {
    expect(decoded(bytes)).toBe(text);
  }
});

// One such character in a short file is where guessing by letter frequencies goes wrong.
test.for([
  [0xfc, 'ü'],
  [0xf1, 'ñ'],
  [0xb5, 'µ'],
  [0x80, '€'],
  [0x92, '’'],
  [0x96, '–'],
  [0x81, '\uFFFD'],
] as const)('byte %i of Windows-1252 is %s, also as the last one', ([byte, character]) => {
  expect(decoded(Uint8Array.of(0x41, byte, 0x42))).toBe(`A${character}B`);
  expect(decoded(Uint8Array.of(0x41, byte))).toBe(`A${character}`);
});

test('UTF-16 without its byte order mark is refused', () => {
  expect(() => decoded(Buffer.from('vendor,model', 'utf16le'))).toThrow('save it as UTF-8');
});
