/** What the catalogue lists of a sheet. */
import { z } from 'zod';
import { productSchema } from '../devices/product';
import { deviceName, evidenceSchema, featureSchema, priceSchema, type Sheet } from '../devices/sheet';
import { estimateOrNull } from '../model/assess';
import { PLAIN_SCENARIO } from '../model/scenario';
import { REFERENCE_TRAFFIC } from '../traffic/profile';

export const deviceSummarySchema = z.object({
  name: z.string(),
  vendor: z.string(),
  model: z.string(),
  configuration: z.string().nullable(),
  firmware: z.string().nullable(),
  evidence: evidenceSchema,
  features: z.array(featureSchema),
  date: z.string().nullable(),
  price: priceSchema.nullable(),
  product: productSchema.nullable(),
  referenceBitsPerSecond: z
    .number()
    .nullable()
    .describe('Its capacity on 64 kB web pages, all decrypted where decryption is on.'),
});
export type DeviceSummary = z.infer<typeof deviceSummarySchema>;

export function summariseDevice(sheet: Sheet): DeviceSummary {
  const { vendor, model, configuration, firmware, evidence, features, date, price, product } = sheet;
  const name = deviceName(sheet);
  const estimate = estimateOrNull(sheet, REFERENCE_TRAFFIC, {
    ...PLAIN_SCENARIO,
    tlsShare: features.includes('tls') ? 1 : null,
  });
  return {
    name,
    vendor,
    model,
    configuration,
    firmware,
    evidence,
    features,
    date,
    price,
    product,
    referenceBitsPerSecond: estimate?.capacity.bitsPerSecond ?? null,
  };
}
