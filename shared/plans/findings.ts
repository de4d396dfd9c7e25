/** What page one says of a part: its first figures and its verdict. */
import type { Chapter } from '../report/chapter';
import { clip, FRONT_NAME_LENGTH } from '../report/clip';
import { inSentence } from '../report/summary';
import type { Facts } from '../report/table';
import { PART_TITLES, type PartName } from './parts';

export function findingsOf(name: PartName, { title, device, sources, blocks }: Chapter): Facts {
  const headlines = blocks.find((block) => block.type === 'headlines')?.headlines ?? [];
  const verdict = blocks.find((block) => block.type === 'verdict');
  const isAboutAnother = device === null || sources !== undefined;
  const sentences = [
    ...(isAboutAnother ? [`${clip(title, FRONT_NAME_LENGTH)}.`] : []),
    ...headlines.filter(({ isMuted }) => !isMuted).map(({ label, figure }) => `${label}: ${inSentence(figure)}.`),
    ...(verdict ? [`${verdict.label}.`] : []),
  ];
  return [[PART_TITLES[name], sentences.join(' ')]];
}
