/** DejaVu Sans for Latin, Greek, Cyrillic, Arabic and Hebrew, and Noto for what it lacks, read only when it is needed. */
import { readFileSync } from 'node:fs';
import { create, type Font } from 'fontkit';
import pdfmake from 'pdfmake';
import { builtFile } from '../base/built-files';

export interface Face {
  /** As pdfmake knows it. */
  family: string;
  normal: Font;
  bold: Font;
  /** Its letters join, stack or change places, so a word must be measured and drawn whole. */
  isShaped: boolean;
}

const SHAPED_FONTS = [
  'noto-sans-bengali',
  'noto-sans-devanagari',
  'noto-sans-gujarati',
  'noto-sans-gurmukhi',
  'noto-sans-kannada',
  'noto-sans-khmer',
  'noto-sans-malayalam',
  'noto-sans-myanmar',
  'noto-sans-oriya',
  'noto-sans-sinhala',
  'noto-sans-tamil',
  'noto-sans-telugu',
  'noto-sans-thai',
];
/** In order of preference. Each comes as small files, with an index of the characters in each. */
const NOTO_FONTS = [...SHAPED_FONTS, 'noto-sans-ethiopic', 'noto-emoji', 'noto-sans-sc', 'noto-sans-kr'];
/** They are variable fonts. PDFKit takes two weights of one file for the same font, so bold is set regular too. */
const NOTO_WEIGHT = { wght: 400 };

const openedFiles = new Set<string>();
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy((path) => openedFiles.has(path));

function open(path: string): Font {
  const font = create(readFileSync(path));
  if (!('hasGlyphForCodePoint' in font)) throw new TypeError(`${path} is not a single font.`);
  openedFiles.add(path);
  return font;
}

function dejaVu(): Face {
  const normal = builtFile('fonts/dejavu/DejaVuSans.ttf');
  const bold = builtFile('fonts/dejavu/DejaVuSans-Bold.ttf');
  pdfmake.addFonts({ DejaVu: { normal, bold } });
  return { family: 'DejaVu', normal: open(normal), bold: open(bold), isShaped: false };
}

export const MAIN_FACE = dejaVu();

function notoFace(name: string, part: string): Face {
  const family = `${name}-${part}`;
  const path = builtFile('fonts', name, `${family}-wght-normal.woff2`);
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- pdfmake's types omit the variation that it passes on.
  const source = [path, NOTO_WEIGHT] as unknown as string;
  pdfmake.addFonts({ [family]: { normal: source, bold: source } });
  const font = open(path);
  return { family, normal: font, bold: font, isShaped: SHAPED_FONTS.includes(name) };
}

interface NotoFile {
  ranges: number[][];
  load: () => Face;
}

function filesOf(name: string): NotoFile[] {
  const index: Record<string, string> = JSON.parse(readFileSync(builtFile('fonts', name, 'unicode.json'), 'utf8'));
  return Object.entries(index).map(([part, ranges]) => {
    let face: Face | undefined;
    return {
      ranges: ranges.split(',').map((range) => (range.match(/[\da-f]+/gi) ?? []).map((hex) => parseInt(hex, 16))),
      load: () => (face ??= notoFace(name, part.replace(/[[\]]/g, ''))),
    };
  });
}

let notoFiles: NotoFile[] | undefined;

export function draws({ normal, bold }: Face, codePoint: number): boolean {
  return normal.hasGlyphForCodePoint(codePoint) && bold.hasGlyphForCodePoint(codePoint);
}

function search(codePoint: number): Face | null {
  if (draws(MAIN_FACE, codePoint)) return MAIN_FACE;
  notoFiles ??= NOTO_FONTS.flatMap(filesOf);
  const file = notoFiles.find(
    ({ ranges, load }) =>
      ranges.some(([from = 0, to = from]) => from <= codePoint && codePoint <= to) && draws(load(), codePoint),
  );
  return file?.load() ?? null;
}

const found = new Map<number, Face | null>([[0x0a, MAIN_FACE]]);

/** `null` where no font has the character. */
export function faceFor(codePoint: number): Face | null {
  if (!found.has(codePoint)) found.set(codePoint, search(codePoint));
  return found.get(codePoint) ?? null;
}
