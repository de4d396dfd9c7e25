/** The three kinds of document, and all that the store and the routes need to know to treat them alike. */
import type { z } from 'zod';
import type { Vendor } from '../../shared/api/accounts';
import { deviceEntrySchema, entrySchema, planEntrySchema } from '../../shared/api/stored';
import { CATALOGUE } from '../../shared/catalogue/devices';
import { PRESETS } from '../../shared/catalogue/presets';
import { summariseDevice, type DeviceSummary } from '../../shared/catalogue/summary';
import type { Newest } from '../../shared/catalogue/versions';
import { deviceName, sheetSchema, type Sheet } from '../../shared/devices/sheet';
import { dated, planSchema, type Plan } from '../../shared/plans/plan';
import { profileSchema, type Profile } from '../../shared/traffic/profile';
import { requireOwnName } from './caller';
import { deviceFacets } from './device-search';
import type { Facets } from './tables';

export interface Named {
  name: string;
}

export interface DocumentKind<Document, Summary extends Named = Named> {
  /** In the database, in messages and, with an s, in the routes. */
  noun: 'device' | 'profile' | 'plan';
  schema: z.ZodType<Document>;
  entrySchema: typeof entrySchema;
  builtIns: readonly Newest<Document>[];
  /** The fields of its entry that come from the document. */
  summarise: (document: Document) => Summary;
  searchedIn: (document: Document) => string;
  facetsOf?(summary: Summary): Facets;
  /** The names that no two documents of one owner may have in common. */
  identifiedBy?: (document: Document) => (string | null)[];
  /** Refuses or corrects what its author may not claim. */
  checkClaims?: (document: Document, publisher: Vendor | null) => Document;
  /** Fills in what must not change once it is stored. */
  beforeSaving?: (document: Document) => Document;
  /** The name that renaming changes. */
  nameField: keyof Document & ('name' | 'model');
}

function holdsMeasurement(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return ('origin' in value && value.origin === 'measured') || Object.values(value).some(holdsMeasurement);
}

function evidenceOf({ firewall, ips }: Sheet, isPublished: boolean): Sheet['evidence'] {
  const engines = [firewall, ips].filter((costs) => costs !== null);
  if (engines.length === 0) return 'datasheet';
  return isPublished && engines.every(holdsMeasurement) ? 'vendor' : 'user';
}

/**
 * On a server with accounts, the server decides whose a sheet is and what evidence it has.
 * @param publisher `null` for a private sheet.
 */
function checkSheetClaims(sheet: Sheet, publisher: Vendor | null): Sheet {
  if (publisher) requireOwnName(publisher, sheet.vendor);
  return { ...sheet, vendor: publisher?.name ?? sheet.vendor, evidence: evidenceOf(sheet, publisher !== null) };
}

export const DEVICES: DocumentKind<Sheet, DeviceSummary> = {
  noun: 'device',
  schema: sheetSchema,
  entrySchema: deviceEntrySchema,
  builtIns: CATALOGUE,
  summarise: summariseDevice,
  searchedIn: ({ vendor, model }) => `${vendor} ${model}`,
  facetsOf: deviceFacets,
  identifiedBy: ({ vendor, model, configuration, firmware }) => [vendor, model, configuration, firmware],
  checkClaims: checkSheetClaims,
  nameField: 'model',
};

export const PROFILES: DocumentKind<Profile> = {
  noun: 'profile',
  schema: profileSchema,
  entrySchema,
  builtIns: PRESETS,
  summarise: ({ name }) => ({ name }),
  searchedIn: ({ name }) => name,
  nameField: 'name',
};

export const PLANS: DocumentKind<Plan> = {
  noun: 'plan',
  schema: planSchema,
  entrySchema: planEntrySchema,
  builtIns: [],
  summarise: ({ name, device, traffic }) => ({
    name,
    deviceName: deviceName(device),
    deviceEvidence: device.evidence,
    trafficName: traffic.name,
  }),
  searchedIn: ({ name }) => name,
  beforeSaving: dated,
  nameField: 'name',
};
