/** Cuts text into runs that one font draws, in the order in which they stand on the line. */
import { sumBy } from '../../shared/collections';
import { clip } from '../../shared/report/clip';
import { faceFor, MAIN_FACE, type Face } from './fonts';

export interface Run {
  text: string;
  face: Face;
}

export const CODE_POINT_NOTE =
  "Characters that this report's fonts lack are written as their Unicode code points, like [U+0915].";

const PLAIN = /^[\n -~]*$/;
const RIGHT_TO_LEFT_SCRIPT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const RIGHT_TO_LEFT_WORD = String.raw`(?:(?=\p{L})[\p{sc=Arabic}\p{sc=Hebrew}][\p{M}\u0640\u200c]*)+`;
const RIGHT_TO_LEFT_PHRASE = new RegExp(`(${RIGHT_TO_LEFT_WORD}(?:[ -]+${RIGHT_TO_LEFT_WORD})*)`, 'u');
/** These read from the left, but the font engine would turn a row of them round like an Arabic word. */
const ARABIC_DIGIT = /([\u0660-\u0669\u06f0-\u06f9])/;

function faceOf(character: string): Face | null {
  return faceFor(character.codePointAt(0) ?? 0);
}

function spell(character: string): string {
  if (faceOf(character)) return character;
  return `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`;
}

/** Counts a character that is written as its code point at that length. */
export function clipDrawn(text: string, most: number): string {
  return clip(Array.from(text.normalize(), spell).join(''), most);
}

function byFace(text: string): Run[] {
  const runs: Run[] = [];
  for (const character of text) {
    const face = faceOf(character);
    const drawn = spell(character);
    const last = runs.at(-1);
    if (last?.face === (face ?? MAIN_FACE)) last.text += drawn;
    else runs.push({ text: drawn, face: face ?? MAIN_FACE });
  }
  return runs;
}

/** The font engine turns the letters of an Arabic or Hebrew word round, but nothing else turns the words. */
export function runsOf(text: string): Run[] {
  if (PLAIN.test(text)) return [{ text, face: MAIN_FACE }];
  if (!RIGHT_TO_LEFT_SCRIPT.test(text)) return byFace(text.normalize());
  return text
    .normalize()
    .split(RIGHT_TO_LEFT_PHRASE)
    .flatMap((piece, at) => (at % 2 === 1 ? piece.split(/([ -]+)/).toReversed() : piece.split(ARABIC_DIGIT)))
    .flatMap(byFace);
}

export function needsCodePoints(text: string): boolean {
  return [...new Set(text.normalize())].some((character) => faceOf(character) === null);
}

/** In units of the font's size. It leaves out kerning, and so errs on the wide side. */
export function runWidth({ text, face }: Run, weight: 'normal' | 'bold' = 'normal'): number {
  const font = face[weight];
  // Joined Arabic letters are far narrower than the same ones apart.
  if (RIGHT_TO_LEFT_SCRIPT.test(text)) return font.layout(text).advanceWidth / font.unitsPerEm;
  const advanceOf = (character: string): number => font.glyphForCodePoint(character.codePointAt(0) ?? 0).advanceWidth;
  return sumBy(Array.from(text), advanceOf) / font.unitsPerEm;
}

export function widthOf(text: string, weight: 'normal' | 'bold' = 'normal'): number {
  return sumBy(runsOf(text), (run) => runWidth(run, weight));
}
