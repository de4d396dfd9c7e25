/** Cuts text into runs that one font draws, in the order in which they stand on the line, and measures them. */
import { sumBy } from '../../shared/base/collections';
import { charactersOf, clip } from '../../shared/explain/clip';
import { draws, faceFor, MAIN_FACE, type Face } from './fonts';

/** The most room that a table gives one word. pdfmake would break a longer one in the middle of a syllable. */
const MAX_UNBROKEN_EMS = 11;
/** Shaping is slow, and a table measures each word several times. */
const MOST_REMEMBERED = 20_000;
const shapedWidths = new Map<string, number | null>();

function measure(text: string, { normal: font }: Face): number | null {
  try {
    return font.layout(text).advanceWidth / font.unitsPerEm;
  } catch {
    return null;
  }
}

/** In units of the font's size. `null` where the font engine fails, as it does on a few Khmer syllables. */
function shapedEms(text: string, face: Face): number | null {
  const key = `${face.family} ${text}`;
  if (shapedWidths.size >= MOST_REMEMBERED) shapedWidths.clear();
  if (!shapedWidths.has(key)) shapedWidths.set(key, measure(text, face));
  return shapedWidths.get(key) ?? null;
}

/** The word itself if it is short, or else runs of whole syllables. One that cannot be shaped stands alone. */
function unbrokenParts(word: string, face: Face): string[] {
  if ((shapedEms(word, face) ?? Infinity) <= MAX_UNBROKEN_EMS) return [word];
  const parts: { text: string; ems: number }[] = [];
  for (const text of charactersOf(word)) {
    const ems = shapedEms(text, face) ?? Infinity;
    const last = parts.at(-1);
    if (last && last.ems + ems <= MAX_UNBROKEN_EMS)
      Object.assign(last, { text: last.text + text, ems: last.ems + ems });
    else parts.push({ text, ems });
  }
  return parts.map(({ text }) => text);
}

export interface Run {
  text: string;
  face: Face;
  /** It stands for characters that cannot be drawn. */
  isCodePoints?: boolean;
}

export const CODE_POINT_NOTE =
  "Characters that this report's fonts cannot draw are written as their Unicode code points, like [U+0F40].";

const PLAIN = /^[\n -~]*$/;
const RIGHT_TO_LEFT_SCRIPT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const RIGHT_TO_LEFT_WORD = String.raw`(?:(?=\p{L})[\p{sc=Arabic}\p{sc=Hebrew}][\p{M}\u0640\u200c]*)+`;
const RIGHT_TO_LEFT_PHRASE = new RegExp(`(${RIGHT_TO_LEFT_WORD}(?:[ -]+${RIGHT_TO_LEFT_WORD})*)`, 'u');
/** These read from the left, but the font engine would reverse a row of them like an Arabic word. */
const ARABIC_DIGIT = /([\u0660-\u0669\u06f0-\u06f9])/;

/** These shape the letters beside them, and so must be in the same font. */
const JOINING = /\p{M}|\u200c|\u200d/u;
const MAY_BREAK: Run = { text: '\u200b', face: MAIN_FACE };

function codePointOf(character: string): number {
  return character.codePointAt(0) ?? 0;
}

function asCodePoints(text: string): Run {
  const spell = (character: string): string =>
    `[U+${codePointOf(character).toString(16).toUpperCase().padStart(4, '0')}]`;
  return { text: Array.from(text, spell).join(''), face: MAIN_FACE, isCodePoints: true };
}

/** Counts a character that is written as its code point at that length. */
export function clipDrawn(text: string, most: number): string {
  const drawn = (character: string): string =>
    faceFor(codePointOf(character)) ? character : asCodePoints(character).text;
  return clip(Array.from(text.normalize(), drawn).join(''), most);
}

/** A word of a shaped script, in pieces that a line may break between. */
function piecesOfWord({ text, face }: Run): Run[] {
  const pieces = unbrokenParts(text, face).map((part) =>
    shapedEms(part, face) === null ? asCodePoints(part) : { text: part, face },
  );
  return pieces.flatMap((piece, at) => (at === 0 ? piece : [MAY_BREAK, piece]));
}

function byFace(text: string): Run[] {
  const runs: Run[] = [];
  for (const character of text) {
    const codePoint = codePointOf(character);
    const last = runs.at(-1);
    const joins = last?.face.isShaped && JOINING.test(character) && draws(last.face, codePoint);
    const face = joins ? last.face : faceFor(codePoint);
    const run: Run = face ? { text: character, face } : asCodePoints(character);
    if (last?.face === run.face && last.isCodePoints === run.isCodePoints) last.text += run.text;
    else runs.push(run);
  }
  return runs.flatMap((run) => (run.face.isShaped ? piecesOfWord(run) : run));
}

/** The font engine reverses the letters within an Arabic or Hebrew word, but the order of the words is left to us. */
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
  return runsOf(text).some(({ isCodePoints }) => isCodePoints);
}

/** In units of the font's size. It leaves out kerning, and so errs on the wide side. */
export function runWidth({ text, face }: Run, weight: 'normal' | 'bold' = 'normal'): number {
  const font = face[weight];
  if (face.isShaped) return shapedEms(text, face) ?? 0;
  // Joined Arabic letters are far narrower than the same ones apart.
  if (RIGHT_TO_LEFT_SCRIPT.test(text)) return font.layout(text).advanceWidth / font.unitsPerEm;
  const advanceOf = (character: string): number => font.glyphForCodePoint(codePointOf(character)).advanceWidth;
  return sumBy(Array.from(text), advanceOf) / font.unitsPerEm;
}

export function widthOf(text: string, weight: 'normal' | 'bold' = 'normal'): number {
  return sumBy(runsOf(text), (run) => runWidth(run, weight));
}
