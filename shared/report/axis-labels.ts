/** Fits a bar's name into the room that Chart.js gives its axis, which would otherwise cut off the start. */
import type { Scale } from 'chart.js';
import { charactersOf } from './characters';

/** Of the chart's width. Chart.js allows a half, less the tick marks. */
const LABEL_SHARE = 0.45;
const TICK_PIXELS = 12;

type Fits = (line: string) => boolean;

function longestRun(characters: readonly string[], fits: Fits): number {
  let length = 1;
  while (length < characters.length && fits(characters.slice(0, length + 1).join(''))) length++;
  return length;
}

/** What two lines cannot hold is cut from the middle, since the end of a name says which cost or configuration it is. */
export function twoLines(name: string, fits: Fits): string[] {
  if (fits(name)) return [name];
  const characters = charactersOf(name);
  const longest = longestRun(characters, fits);
  const space = characters.lastIndexOf(' ', longest);
  const cut = space > longest / 2 ? space : longest;
  const rest = characters.slice(cut);
  const second = rest.join('').trim();
  const first = characters.slice(0, cut).join('');
  if (fits(second)) return [first, second];
  return [first, `…${rest.slice(-longestRun(rest.toReversed(), (line) => fits(`…${line}`))).join('')}`];
}

/** The first line of each label is the name. */
export function fittedLabel({ ctx, chart }: Scale, index: number): string[] {
  const [name = '', ...figures] = [chart.data.labels?.[index]].flat().map(String);
  ctx.save();
  ctx.font = `${chart.options.font?.size}px ${chart.options.font?.family}`;
  const lines = twoLines(name, (line) => ctx.measureText(line).width <= LABEL_SHARE * chart.width - TICK_PIXELS);
  ctx.restore();
  return [...lines, ...figures];
}
