/** The devices that ship with Headroom. */
import datasheets from '../../fixtures/datasheet-figures.csv?raw';
import type { BuiltIn } from '../built-in';
import { memoised } from '../memo';
import { TIMEOUTS, type Timeouts } from '../traffic/timeouts';
import { featuresNamed } from './configurations';
import { MEASURED_DEVICES } from './measured-devices';
import { pickSheet } from './pick-sheet';
import { readSheets } from './read-sheets';
import type { Sheet } from './sheet';

/** These products' defaults. A datasheet does not give them. */
const VENDOR_TIMEOUTS = new Map<string, Timeouts>([
  ['Fortinet', TIMEOUTS.fortigate],
  ['Palo Alto Networks', TIMEOUTS.panos],
]);

/** `fortinet-fortigate-40f` for the firewall alone, and `fortinet-fortigate-40f-ips` with its IPS on. */
function idOf({ vendor, model, configuration }: Sheet): string {
  const features = featuresNamed(configuration).filter((feature) => feature !== 'firewall');
  const words = [vendor, model, ...features].join(' ').toLowerCase();
  return words.replace(/[^a-z\d]+/g, '-').replace(/-$/, '');
}

const DATASHEET_DEVICES = readSheets(new TextEncoder().encode(datasheets)).map((sheet) => ({
  id: idOf(sheet),
  version: 1,
  document: {
    ...sheet,
    source: "A third party's transcription, which nobody has compared with the vendor's datasheet.",
    timeouts: VENDOR_TIMEOUTS.get(sheet.vendor) ?? null,
  },
}));

export const CATALOGUE: readonly BuiltIn<Sheet>[] = [...MEASURED_DEVICES, ...DATASHEET_DEVICES];

/** A built-in device's plain id stands for all of its configurations, and any other id for its own alone. */
export function entriesMeantBy(entry: BuiltIn<Sheet>): BuiltIn<Sheet>[] {
  const { vendor, model } = entry.document;
  const siblings = CATALOGUE.filter(({ document }) => document.vendor === vendor && document.model === model);
  return entry.id === siblings[0]?.id ? siblings : [entry];
}

/** The sheet for a question about one device, given by id. A plain id gives the firewall alone, and warns of that. */
export const sheetAskedOf = memoised((sheet: Sheet): Sheet => {
  const entry = CATALOGUE.find(({ document }) => document === sheet);
  return entry
    ? pickSheet(
        entriesMeantBy(entry).map(({ document }) => document),
        {},
      )
    : sheet;
});
