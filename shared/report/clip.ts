import { charactersOf } from './characters';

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
