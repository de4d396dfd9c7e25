/** Resolves `--device` and `--traffic`: a file if there is one by that name, and otherwise a built-in id. */
import { existsSync } from 'node:fs';
import { findBuiltIn, parseReference, type BuiltIn } from '../../shared/built-in';
import { CATALOGUE, entriesMeantBy } from '../../shared/devices/catalogue';
import { pickSheet, type SheetChoice } from '../../shared/devices/pick-sheet';
import { readSheetFile } from '../../shared/devices/read-sheets';
import { deviceName } from '../../shared/devices/sheet';
import { inFile, InputError } from '../../shared/errors';
import { formatList } from '../../shared/format';
import type { Subject } from '../../shared/report/chapter';
import type { Candidate } from '../../shared/sizing/compare/candidates';
import { PRESETS } from '../../shared/traffic/presets';
import type { Profile } from '../../shared/traffic/profile';
import { displayName, isFile, printWarnings, withDocument } from './files';
import { importFiles } from './import';
import { idleOptionWarnings, type TrafficOptions } from './traffic-options';

function whyNotFound(builtIns: readonly BuiltIn<unknown>[], reference: string, kind: string): string {
  if (existsSync(reference)) return 'This is a folder, not a file.';
  const { id } = parseReference(reference.toLowerCase());
  const unpinned = findBuiltIn(builtIns, id);
  if (unpinned) return `This release has only version ${unpinned.version} of it.`;
  const alike = builtIns.map((entry) => entry.id).filter((known) => known.includes(id));
  const hint = alike.length > 0 ? `Like it: ${formatList(alike, 4)}. ` : '';
  return `No such file or ${kind}. ${hint}"headroom list" shows the ids.`;
}

function builtIn<Document>(builtIns: readonly BuiltIn<Document>[], reference: string, kind: string): BuiltIn<Document> {
  const found = findBuiltIn(builtIns, reference.toLowerCase());
  if (found) return found;
  throw new InputError({ file: reference, message: whyNotFound(builtIns, reference, kind) });
}

export async function loadCandidates(reference: string): Promise<Candidate[]> {
  if (!isFile(reference)) return entriesMeantBy(builtIn(CATALOGUE, reference, 'catalogue id'));
  const sheets = await withDocument(reference, (bytes) => readSheetFile(bytes, displayName(reference)));
  return sheets.map((document) => ({ id: null, version: null, document }));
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
  const profile = isFile(reference)
    ? await importFiles([reference], options)
    : builtIn(PRESETS, reference, 'preset id').document;
  printWarnings(idleOptionWarnings(options, profile));
  return profile;
}
