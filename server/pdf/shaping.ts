/** Measures and divides the words of scripts whose letters join, stack or change places. */
import { charactersOf } from '../../shared/explain/clip';
import type { Face } from './fonts';

/** What a table gives a long word. pdfmake would break a longer one in the middle of a syllable. */
const MAX_UNBROKEN_EMS = 11;
/** Shaping is slow, and a table measures each word several times. */
const MOST_REMEMBERED = 20_000;
const known = new Map<string, number | null>();

function measure(text: string, { normal: font }: Face): number | null {
  try {
    return font.layout(text).advanceWidth / font.unitsPerEm;
  } catch {
    return null;
  }
}

/** In units of the font's size. `null` where the font engine fails, as it does on a few Khmer syllables. */
export function shapedEms(text: string, face: Face): number | null {
  const key = `${face.family} ${text}`;
  if (known.size >= MOST_REMEMBERED) known.clear();
  if (!known.has(key)) known.set(key, measure(text, face));
  return known.get(key) ?? null;
}

/** The word itself if it is short, or else runs of whole syllables. One that cannot be shaped stands alone. */
export function unbrokenParts(word: string, face: Face): string[] {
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
