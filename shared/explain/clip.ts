/** Shortens text for page one of a report, without cutting a character apart. */

/** The signs that join the next consonant to a syllable, from Devanagari to Sinhala, and in Myanmar and Khmer. */
const VIRAMA = String.raw`[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca\u1039\u17d2]`;
/** Bounded, so that text which is all marks can still be cut. */
const CHARACTER = new RegExp(String.raw`[^](?:${VIRAMA}\u200d?\p{L}|\p{M}|\u200c|\u200d){0,8}`, 'gu');

/** What a reader takes for one character: a letter with its marks, or an Indic syllable. Cut apart, it is misdrawn. */
export function charactersOf(text: string): string[] {
  return text.match(CHARACTER) ?? [];
}

/** Of a name on page one. */
export const FRONT_NAME_LENGTH = 100;
/** Of a warning or a fact there. */
export const FRONT_LINE_LENGTH = 260;

/** For where the whole text stands elsewhere in the report. */
export function clip(text: string, most: number): string {
  const characters = charactersOf(text);
  return characters.length <= most
    ? text
    : `${characters
        .slice(0, most - 1)
        .join('')
        .trimEnd()}…`;
}
