import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatBitRate, formatNumber } from './format';
import { likelyMarks, parseBitRate, parseQuantity } from './quantity';

test.for([
  ['277.5 kpps', 'perSecond', 277_500],
  ['30,000', 'perSecond', 30_000],
  ["30'000/s", 'perSecond', 30_000],
  ['1 234 567', 'count', 1_234_567],
  ['2,77,500', 'count', 277_500],
  ['1.234.567,5', 'count', 1_234_567.5],
  ['2.775E+05', 'count', 277_500],
  ['67,24', 'microseconds', 67.24],
  ['67 µs', 'microseconds', 67],
  ['0.067 ms', 'microseconds', 67],
  ['３．７', 'microseconds', 3.7],
  ['.54', 'fraction', 0.54],
  ['54 %', 'fraction', 0.54],
  ['64 kB', 'bytes', 64_000],
  ['64 KiB', 'bytes', 65_536],
  ['5 Gbps', 'megabitsPerSecond', 5000],
] as const)('%s as %s', ([text, unit, value]) => {
  expect(parseQuantity(text, unit)).toBe(value);
});

test.for(['', 'abc', '1.2.3', '12,34,5', '1e999', '0x10', 'Infinity', '5 ms', '10 20', '1-2'])(
  '"%s" is no count',
  (text) => {
    expect(() => parseQuantity(text, 'count')).toThrow(/is not a number|unit that does not fit/);
  },
);

test('a mark that could be either is refused where the likely reading does not suit the field', () => {
  expect(() => parseQuantity('30.000', 'count', likelyMarks('.', 'large'))).toThrow('Write 30000 or 30.0000');
  expect(() => parseQuantity('3,240', 'microseconds', likelyMarks('.', 'small'))).toThrow('ambiguous');
});

test('bit rates', () => {
  expect(['800Mbit/s', '2.5 Gbps', '1G', '100 mb/s', '1000000'].map(parseBitRate)).toEqual([8e8, 2.5e9, 1e9, 1e8, 1e6]);
  expect(() => parseBitRate('800')).toThrow('needs a unit');
  expect(() => parseBitRate('100 MB/s')).toThrow('unit that does not fit');
});

test('a number reads back from the way that English, German, French and Swiss users write it', () => {
  const locales = fc.constantFrom(['en-US', '.'], ['de-DE', ','], ['fr-FR', ','], ['de-CH', '.'] as const);
  fc.assert(
    fc.property(fc.nat(2e9), fc.nat(4), locales, (digits, decimals, [locale, mark]) => {
      const value = digits / 10 ** decimals;
      const text = value.toLocaleString(locale, { maximumFractionDigits: 4 });
      expect(parseQuantity(text, 'count', likelyMarks(mark === '.' ? '.' : ','))).toBe(value);
    }),
  );
});

test('rounding moves on to the next prefix, and keeps a whole number whole', () => {
  expect([999.96e6, 879.06e6, 0].map((rate) => formatBitRate(rate))).toEqual(['1 Gbit/s', '879 Mbit/s', '0 bit/s']);
  expect([286_152.2, 0.123_456].map((value) => formatNumber(value))).toEqual(['286,152', '0.1235']);
});
