/** All text passes through here, so no character is lost. */
import type { ContentText, Style } from 'pdfmake/interfaces';
import { runsOf } from './runs';

export const COLOURS = { text: '#212529', muted: '#495057', accent: '#1864ab', rule: '#ced4da' };

/** A longer word may break anywhere, or it would run off the page. */
const LONG_WORD = /(\S{25,})/u;

export function text(content: string, style: Style = {}): ContentText {
  const inlines = runsOf(content).flatMap((run) =>
    run.text
      .split(LONG_WORD)
      .map((piece, at): ContentText => ({
        text: piece,
        font: run.face.family,
        ...(at % 2 === 1 && { wordBreak: 'break-all' }),
      }))
      .filter((inline) => inline.text !== ''),
  );
  return { text: inlines, ...style };
}

export function heading(title: string): ContentText {
  return text(title, { fontSize: 11, bold: true, color: COLOURS.accent, margin: [0, 12, 0, 4] });
}
