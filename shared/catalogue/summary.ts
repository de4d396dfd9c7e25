/** What the catalogue lists of a sheet. */
import { z } from 'zod';
import { deviceName, evidenceSchema, featureSchema, priceSchema, type Sheet } from '../devices/sheet';
import { assessor } from '../model/assess';
import { scenarioSchema } from '../model/scenario';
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
  referenceBitsPerSecond: z
    .number()
    .nullable()
    .describe('Its capacity on 64 kB web pages, all decrypted where decryption is on.'),
});
export type DeviceSummary = z.infer<typeof deviceSummarySchema>;

const assessPlain = assessor(REFERENCE_TRAFFIC, scenarioSchema.parse({}));
const assessDecrypted = assessor(REFERENCE_TRAFFIC, scenarioSchema.parse({ tlsShare: 1 }));

export function summariseDevice(sheet: Sheet): DeviceSummary {
  const { vendor, model, configuration, firmware, evidence, features, date, price } = sheet;
  const name = deviceName(sheet);
  const assess = features.includes('tls') ? assessDecrypted : assessPlain;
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
    referenceBitsPerSecond: assess(sheet)?.outlook.capacity.bitsPerSecond ?? null,
  };
}
