/** All text passes through here, so no character is lost. */
import type { ContentText, Style } from 'pdfmake/interfaces';
import { runsOf } from './runs';

export const COLOURS = { text: '#212529', muted: '#495057', accent: '#1864ab', rule: '#ced4da' };

/** A longer word may break anywhere, or it would run off the page. */
const LONG_WORD = /\S{25,}/u;
/** Or a line could end in "1.5" or in "Gbit/". */
const BIT_RATE = /\d[\d.,]{0,12} [kMGTPE]?bit\/s/u;
const SPECIAL = new RegExp(`(${LONG_WORD.source}|${BIT_RATE.source})`, 'u');

export function text(content: string, style: Style = {}): ContentText {
  const inlines = runsOf(content).flatMap((run) =>
    run.text
      .split(SPECIAL)
      .map((piece, at): ContentText => ({
        text: piece,
        font: run.face.family,
        ...(at % 2 === 1 && (LONG_WORD.test(piece) ? { wordBreak: 'break-all' } : { noWrap: true })),
      }))
      .filter((inline) => inline.text !== ''),
  );
  return { text: inlines, ...style };
}

export function heading(title: string): ContentText {
  return text(title, { fontSize: 11, bold: true, color: COLOURS.accent, margin: [0, 12, 0, 4] });
}
