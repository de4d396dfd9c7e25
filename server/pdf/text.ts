/** Text for pdfmake, with a font for each character. All text must pass through here, or characters could be lost. */
import type { ContentText, Style } from 'pdfmake/interfaces';
import { runsOf, type Run } from './runs';

export const COLOURS = { text: '#212529', muted: '#495057', accent: '#1864ab', rule: '#ced4da' };

/** A longer word may break anywhere, or it would run off the page. One ends at a hyphen or a slash before a letter. */
const LONG_WORD = /(?:(?![-/][a-zA-Z])\S){25,}/u;
/** A rate stays on one line, which could otherwise end in "1.5" or in "Gbit/". */
const BIT_RATE = /(?:\d[\d.,]{0,12} )?\b[kMGTPE]?bit\/s\b/u;
const SPECIAL = new RegExp(`(${LONG_WORD.source}|${BIT_RATE.source})`, 'u');

function inlinesOf({ text: content, face: { family: font, isShaped } }: Run): ContentText[] {
  if (isShaped) return [{ text: content, font, noWrap: true }];
  return content
    .split(SPECIAL)
    .map((piece, at): ContentText => ({
      text: piece,
      font,
      ...(at % 2 === 1 && (LONG_WORD.test(piece) ? { wordBreak: 'break-all' } : { noWrap: true })),
    }))
    .filter((inline) => inline.text !== '');
}

export function text(content: string, style: Style = {}): ContentText {
  return { text: runsOf(content).flatMap(inlinesOf), ...style };
}

export function heading(title: string): ContentText {
  return text(title, { fontSize: 11, bold: true, color: COLOURS.accent, margin: [0, 12, 0, 4] });
}
