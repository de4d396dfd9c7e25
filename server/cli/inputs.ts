/** Resolves `--device` and `--traffic`: a file if there is one by that name, and otherwise a built-in id. */
import { findBuiltIn, type BuiltIn } from '../../shared/built-in';
import { CATALOGUE } from '../../shared/devices/catalogue';
import { pickSheet, type SheetChoice } from '../../shared/devices/pick-sheet';
import { readSheetFile } from '../../shared/devices/read-sheets';
import type { Sheet } from '../../shared/devices/sheet';
import { inFile, InputError } from '../../shared/errors';
import { readUpTo } from '../../shared/import/chunks';
import { LIMITS } from '../../shared/limits';
import { PRESETS } from '../../shared/traffic/presets';
import type { Profile } from '../../shared/traffic/profile';
import { displayName, fileChunks, isFile } from './files';
import { importFiles } from './import';
import type { TrafficOptions } from './options';

function builtIn<Document>(builtIns: readonly BuiltIn<Document>[], reference: string, kind: string): Document {
  const found = findBuiltIn(builtIns, reference.toLowerCase());
  if (found) return found.document;
  throw new InputError({ file: reference, message: `No such file or ${kind}. "headroom list" shows the ids.` });
}

/** An id is one configuration. Naming another picks it from among that device's. */
function catalogueSheet(reference: string, choice: SheetChoice): Sheet {
  const sheet = builtIn(CATALOGUE, reference, 'catalogue id');
  const siblings = CATALOGUE.map(({ document }) => document).filter(
    ({ vendor, model }) => vendor === sheet.vendor && model === sheet.model,
  );
  return pickSheet(choice.configuration === undefined && sheet !== siblings[0] ? [sheet] : siblings, choice);
}

export async function loadSheet(reference: string, choice: SheetChoice): Promise<Sheet> {
  if (!isFile(reference)) return catalogueSheet(reference, choice);
  const name = displayName(reference);
  try {
    return pickSheet(await readSheetFile(await readUpTo(fileChunks(reference), LIMITS.documentBytes), name), choice);
  } catch (error) {
    throw inFile(name, error);
  }
}

export async function loadProfile(reference: string, options: TrafficOptions): Promise<Profile> {
  return isFile(reference) ? importFiles([reference], options) : builtIn(PRESETS, reference, 'preset id');
}
