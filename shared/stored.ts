/** How the API hands over what it keeps. The server and the web application both go by these schemas. */
import { z } from 'zod';
import { deviceSummarySchema } from './devices/summary';

export const entrySchema = z.object({
  id: z.string(),
  version: z.int(),
  name: z.string(),
  builtIn: z.boolean().describe('It ships with Headroom, and can be copied but not changed.'),
  updatedAt: z.string().nullable(),
});
export type Entry = z.infer<typeof entrySchema>;

export const deviceEntrySchema = entrySchema.extend(deviceSummarySchema.shape);
export type DeviceEntry = z.infer<typeof deviceEntrySchema>;

export const planEntrySchema = entrySchema.extend({ deviceName: z.string(), trafficName: z.string() });
export type PlanEntry = z.infer<typeof planEntrySchema>;

export type Stored<Document> = Entry & { document: Document };

export interface Page<Item> {
  items: Item[];
  total: number;
}

export const MAX_PAGE_SIZE = 1_000;
