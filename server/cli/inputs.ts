/** Resolves `--device` and `--traffic`: a file if there is one by that name, and otherwise a built-in id. */
import { findBuiltIn, type BuiltIn } from '../../shared/built-in';
import { CATALOGUE, entriesMeantBy } from '../../shared/devices/catalogue';
import { pickSheet, type SheetChoice } from '../../shared/devices/pick-sheet';
import { readSheetFile } from '../../shared/devices/read-sheets';
import { deviceName } from '../../shared/devices/sheet';
import { inFile, InputError } from '../../shared/errors';
import { readUpTo } from '../../shared/import/chunks';
import { LIMITS } from '../../shared/limits';
import type { Subject } from '../../shared/report/chapter';
import type { Candidate } from '../../shared/sizing/compare/candidates';
import { PRESETS } from '../../shared/traffic/presets';
import type { Profile } from '../../shared/traffic/profile';
import { displayName, fileChunks, isFile } from './files';
import { importFiles } from './import';
import type { TrafficOptions } from './options';

function builtIn<Document>(builtIns: readonly BuiltIn<Document>[], reference: string, kind: string): BuiltIn<Document> {
  const found = findBuiltIn(builtIns, reference.toLowerCase());
  if (found) return found;
  throw new InputError({ file: reference, message: `No such file or ${kind}. "headroom list" shows the ids.` });
}

export async function loadCandidates(reference: string): Promise<Candidate[]> {
  if (!isFile(reference)) return entriesMeantBy(builtIn(CATALOGUE, reference, 'catalogue id'));
  const name = displayName(reference);
  try {
    const sheets = await readSheetFile(await readUpTo(fileChunks(reference), LIMITS.documentBytes), name);
    return sheets.map((document) => ({ id: null, version: null, document }));
  } catch (error) {
    throw inFile(name, error);
  }
}

export async function loadDevice(
  reference: string,
  choice: SheetChoice,
): Promise<Pick<Subject, 'device' | 'deviceFrom'>> {
  const candidates = await loadCandidates(reference);
  try {
    const device = pickSheet(
      candidates.map(({ document }) => document),
      choice,
    );
    const { id, version } = candidates.find(({ document }) => deviceName(document) === deviceName(device)) ?? {};
    return { device, deviceFrom: id && version ? { id, version, isEdited: false } : null };
  } catch (error) {
    throw inFile(displayName(reference), error);
  }
}

export async function loadProfile(reference: string, options: TrafficOptions): Promise<Profile> {
  return isFile(reference) ? importFiles([reference], options) : builtIn(PRESETS, reference, 'preset id').document;
}
