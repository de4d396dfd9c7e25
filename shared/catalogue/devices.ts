/** The devices that ship with Headroom. */
import Papa from 'papaparse';
import { groupBy } from '../base/collections';
import { inspectionLevel, INSPECTIONS } from '../devices/claims';
import { featuresNamed } from '../devices/configurations';
import { pickSheet } from '../devices/pick-sheet';
import { readSheets } from '../devices/read-sheets';
import type { Feature, Sheet } from '../devices/sheet';
import datasheets from './data/datasheets.csv?raw';
import { MEASURED_DEVICES } from './measured-devices';
import { newestOf, type BuiltIn, type Newest } from './versions';

const TRANSCRIBED = "A third party's transcription, which nobody has compared with the vendor's datasheet.";

/** `fortinet-fortigate-40f` for the firewall alone, and `fortinet-fortigate-40f-ips` with its IPS on. */
function idOf({ vendor, model, configuration }: Sheet): string {
  const features = featuresNamed(configuration).filter((feature) => feature !== 'firewall');
  const words = [vendor, model, ...features].join(' ').toLowerCase();
  return words.replace(/[^a-z\d]+/g, '-').replace(/-$/, '');
}

/** Release 1 kept only a configuration's own inspection figure, and its versions stay as they were released. */
function asInRelease1(sheet: Sheet): Sheet {
  const own = INSPECTIONS[inspectionLevel(sheet.features)];
  const others = INSPECTIONS.filter((other) => other !== own).map((other) => [`${other}BitsPerSecond`, null]);
  return { ...sheet, datasheet: sheet.datasheet && { ...sheet.datasheet, ...Object.fromEntries(others) } };
}

/** A cost sheet table with a version in its first column. Each version is read apart, or a device's rows would merge. */
export function datasheetDevices(csv: string): Newest<Sheet>[] {
  const [header = [], ...rows] = Papa.parse<string[]>(csv, { skipEmptyLines: true }).data;
  const entries = [...groupBy(rows, ([version]) => Number(version))].flatMap(([version, own]) => {
    const table = Papa.unparse([header, ...own].map((cells) => cells.slice(1)));
    return readSheets(new TextEncoder().encode(table)).map((sheet) => ({
      id: idOf(sheet),
      version,
      document: { ...(version === 1 ? asInRelease1(sheet) : sheet), source: sheet.source ?? TRANSCRIBED },
    }));
  });
  return newestOf(entries);
}

export const CATALOGUE: readonly Newest<Sheet>[] = [...MEASURED_DEVICES, ...datasheetDevices(datasheets)];

const EVERY_VERSION = CATALOGUE.flatMap(({ versions }) => versions);

/** A device's plain id stands for all of its configurations at that version, and any other id for its own alone. */
export function entriesMeantBy(entry: BuiltIn<Sheet>): BuiltIn<Sheet>[] {
  const { vendor, model } = entry.document;
  const siblings = EVERY_VERSION.filter(
    ({ version, document }) => version === entry.version && document.vendor === vendor && document.model === model,
  );
  return entry.id === siblings[0]?.id ? siblings : [entry];
}

/** The sheet for a question about one device, given by id. A plain id gives the configuration that the features need. */
export function entryAskedOf(entry: BuiltIn<Sheet>, needed: readonly Feature[]): BuiltIn<Sheet> {
  if (!EVERY_VERSION.some(({ document }) => document === entry.document)) return entry;
  const entries = entriesMeantBy(entry);
  const sheets = entries.map(({ document }) => document);
  const document = pickSheet(sheets, {}, needed);
  const { id, version } = entries[sheets.indexOf(document)] ?? entry;
  return { id, version, document };
}
