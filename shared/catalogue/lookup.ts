/** Finds the devices that ship with Headroom, and reads no more of them than a question needs. */
import { inspectionLevel, INSPECTIONS } from '../devices/claims';
import { pickSheet } from '../devices/pick-sheet';
import type { Feature, Sheet } from '../devices/sheet';
import current from './data/datasheets.csv?raw';
import release1 from './data/datasheets-release-1.csv?raw';
import { datasheetReader } from './datasheets';
import { MEASURED_DEVICES } from './measured-devices';
import { newestOf, type BuiltIn, type BuiltIns, type Newest } from './versions';

/** Release 1 kept only a configuration's own inspection figure, and its versions stay as they were released. */
function asInRelease1(sheet: Sheet): Sheet {
  const own = INSPECTIONS[inspectionLevel(sheet.features)];
  const others = INSPECTIONS.filter((other) => other !== own).map((other) => [`${other}BitsPerSecond`, null]);
  return { ...sheet, datasheet: sheet.datasheet && { ...sheet.datasheet, ...Object.fromEntries(others) } };
}

const READERS = [datasheetReader(current), datasheetReader(release1, asInRelease1)];

function devicesWhere(isWanted: (plainId: string) => boolean): Newest<Sheet>[] {
  return [...MEASURED_DEVICES, ...newestOf(READERS.flatMap((read) => read(isWanted)))];
}

let all: readonly Newest<Sheet>[] | undefined;

export const BUILT_IN_DEVICES: BuiltIns<Sheet> = {
  all: () => (all ??= devicesWhere(() => true)),
  near: (reference) => devicesWhere((plainId) => reference.startsWith(plainId)),
};

/** Every configuration of a built-in entry's device at its version. None for a sheet that is not built in. */
function siblingsOf({ id, version, document }: BuiltIn<Sheet>): BuiltIn<Sheet>[] {
  const siblings = BUILT_IN_DEVICES.near(id)
    .flatMap(({ versions }) => versions)
    .filter((other) => other.version === version)
    .filter((other) => other.document.vendor === document.vendor && other.document.model === document.model);
  return siblings.some((other) => other.document === document) ? siblings : [];
}

/** A device's plain id stands for all of its configurations at that version, and any other id for its own alone. */
export function entriesMeantBy(entry: BuiltIn<Sheet>): BuiltIn<Sheet>[] {
  const siblings = siblingsOf(entry);
  return entry.id === siblings[0]?.id ? siblings : [entry];
}

/** The sheet for a question about one device, given by id. A plain id gives the configuration that the features need. */
export function entryAskedOf(entry: BuiltIn<Sheet>, needed: readonly Feature[]): BuiltIn<Sheet> {
  if (siblingsOf(entry).length === 0) return entry;
  const entries = entriesMeantBy(entry);
  const sheets = entries.map(({ document }) => document);
  const document = pickSheet(sheets, {}, needed);
  const { id, version } = entries[sheets.indexOf(document)] ?? entry;
  return { id, version, document };
}
