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
import { deviceFacets } from './facets';
import { vetSheet } from './provenance';
import type { Facets } from './tables';

export interface Named {
  name: string;
}

export interface Kind<Document, Summary extends Named = Named> {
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
  vet?: (document: Document, publisher: Vendor | null) => Document;
  /** Fills in what must not change once it is stored. */
  settle?: (document: Document) => Document;
  /** The name that renaming changes. */
  nameField: keyof Document & ('name' | 'model');
}

export const DEVICES: Kind<Sheet, DeviceSummary> = {
  noun: 'device',
  schema: sheetSchema,
  entrySchema: deviceEntrySchema,
  builtIns: CATALOGUE,
  summarise: summariseDevice,
  searchedIn: ({ vendor, model }) => `${vendor} ${model}`,
  facetsOf: deviceFacets,
  identifiedBy: ({ vendor, model, configuration, firmware }) => [vendor, model, configuration, firmware],
  vet: vetSheet,
  nameField: 'model',
};

export const PROFILES: Kind<Profile> = {
  noun: 'profile',
  schema: profileSchema,
  entrySchema,
  builtIns: PRESETS,
  summarise: ({ name }) => ({ name }),
  searchedIn: ({ name }) => name,
  nameField: 'name',
};

export const PLANS: Kind<Plan> = {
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
  settle: dated,
  nameField: 'name',
};
