/** Turns a file's bytes into text, in the encodings that editors and spreadsheets save. */
import { InputError, messageOf } from '../base/errors';
import { formatBytes } from '../base/format';
import { LIMITS } from '../base/limits';
import { refuseOutsizedJson } from './json-limits';

const ZIP_SIGNATURE = [0x50, 0x4b, 0x03, 0x04];

/** Files that people bring by mistake, by their first bytes. */
const OTHER_FORMATS: [signature: number[], message: string][] = [
  [[0x1f, 0x8b], 'This file is compressed with gzip. Unpack it first.'],
  [[0x28, 0xb5, 0x2f, 0xfd], 'This file is compressed with zstd. Unpack it first.'],
  [[0xfd, 0x37, 0x7a, 0x58], 'This file is compressed with xz. Unpack it first.'],
  [[0x04, 0x22, 0x4d, 0x18], 'This file is compressed with lz4. Unpack it first.'],
  [[0x42, 0x5a, 0x68, 0x39], 'This file is compressed with bzip2. Unpack it first.'],
  [[0x0c, 0xa5], 'This is a binary nfcapd file. Convert it with "nfdump -r FILE -o csv".'],
  [ZIP_SIGNATURE, 'This is a workbook or a zip archive. Here the table must be text, such as CSV.'],
  [
    [0xd0, 0xcf, 0x11, 0xe0],
    'This is an old .xls workbook, or one with a password. Save it as .xlsx without a password, or as CSV.',
  ],
  [[0x25, 0x50, 0x44, 0x46], 'This is a PDF. Type its figures into a CSV table.'],
];

function startsWith(bytes: Uint8Array, signature: readonly number[]): boolean {
  return signature.every((byte, index) => bytes[index] === byte);
}

/** A workbook is a zip archive. */
export function isZip(bytes: Uint8Array): boolean {
  return startsWith(bytes, ZIP_SIGNATURE);
}

export function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Node 20 decodes Windows-1252 as Latin-1, which turns these bytes, 0x80 to 0x9f, into control characters. */
const WINDOWS_1252 = '€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ';

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // What Excel's plain "CSV" is in Western Europe and the Americas.
    const text = new TextDecoder('windows-1252').decode(bytes);
    return text.replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252.charAt(control.charCodeAt(0) - 0x80));
  }
}

/** DOS tools end a file with Ctrl-Z, and joining files leaves byte order marks inside. */
export function withoutFileMarkers(text: string): string {
  return text.replaceAll('\u001a', '').replaceAll('\uFEFF', '');
}

/** @param expected What the file should have been, for the message when it is not text at all. */
export function decodeText(bytes: Uint8Array, expected: string): string {
  const other = OTHER_FORMATS.find(([signature]) => startsWith(bytes, signature));
  if (other) throw new InputError(other[1]);
  if (bytes.length > LIMITS.documentBytes) {
    throw new InputError(
      `This file is not ${expected}, or is past the limit of ${formatBytes(LIMITS.documentBytes)} for a table or JSON.`,
    );
  }
  const text = withoutFileMarkers(decode(bytes));
  if (text.trim() === '') throw new InputError('The file is empty.');
  if (text.includes('\0')) throw new InputError(`This file is not ${expected}.`);
  return text;
}

/** A table's title may start with a bracket too. JSON with a comment on top is known by its `formatVersion`. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(\{|\[\s*[[{\]])/.test(text) || text.includes('"formatVersion":');
}

export function parseJson(text: string): unknown {
  refuseOutsizedJson(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position === undefined ? '' : ` at line ${text.slice(0, Number(position)).split('\n').length}`;
    throw new InputError(`This is not valid JSON${line}: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
}
