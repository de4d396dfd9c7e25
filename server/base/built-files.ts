/** Finds the files that the build puts beside the program: the worker, the fonts and the web application. */
import { join } from 'node:path';

/** Every chunk of the build stands in one folder. Tests run the source, and so they name that folder. */
const FOLDER: string = import.meta.env.HEADROOM_BUILD ?? import.meta.dirname;

export function builtFile(...path: string[]): string {
  return join(FOLDER, ...path);
}
