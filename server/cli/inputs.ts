/** Resolves `--device` and `--traffic`: a file if there is one by that name, and otherwise a built-in id. */
import { existsSync } from 'node:fs';
import { inFile, InputError } from '../../shared/base/errors';
import { formatList } from '../../shared/base/format';
import { CATALOGUE, entriesMeantBy } from '../../shared/catalogue/devices';
import { PRESETS } from '../../shared/catalogue/presets';
import { findBuiltIn, parseReference, versionsOf, type BuiltIn, type Newest } from '../../shared/catalogue/versions';
import { pickSheet, type SheetChoice } from '../../shared/devices/pick-sheet';
import { readSheetFile } from '../../shared/devices/read-sheets';
import { deviceName } from '../../shared/devices/sheet';
import type { Subject } from '../../shared/explain/answer';
import type { Candidate } from '../../shared/questions/compare/candidates';
import type { Profile } from '../../shared/traffic/profile';
import { displayName, isFile, printWarnings, withDocument } from './files';
import { importFiles } from './import';
import { idleOptionWarnings, type TrafficOptions } from './traffic-options';

function whyNotFound(builtIns: readonly Newest<unknown>[], reference: string, kind: string): string {
  if (existsSync(reference)) return 'This is a folder, not a file.';
  const { id } = parseReference(reference.toLowerCase());
  const versions = versionsOf(builtIns, id).map(({ version }) => String(version));
  if (versions.length > 0) return `This release has only version ${formatList(versions.toReversed())} of it.`;
  const alike = builtIns.map((entry) => entry.id).filter((known) => known.includes(id));
  const hint = alike.length > 0 ? `Like it: ${formatList(alike, 4)}. ` : '';
  return `No such file or ${kind}. ${hint}"headroom list" shows the ids.`;
}

function builtIn<Document>(builtIns: readonly Newest<Document>[], reference: string, kind: string): BuiltIn<Document> {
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
