/** The settings of a comparison, and the JSON of its result. */
import { z } from 'zod';
import { formatVersionSchema, listOf, nameSchema, noticeSchema } from '../../base/schema';
import { saleSchema } from '../../catalogue/same-device';
import { evidenceSchema, FEATURES, featureSchema, priceSchema } from '../../devices/sheet';
import { predictionSchema, verdictSchema } from '../../model/prediction';
import { scenarioSchema } from '../../model/scenario';

export const MAX_OTHER_MIXES = 5;

export const compareSettingsSchema = z.strictObject({
  features: listOf(featureSchema, FEATURES.length).default([]).describe("Needed as well as the scenario's features."),
  mixes: listOf(nameSchema, MAX_OTHER_MIXES)
    .default(['data-centre', 'imix', 'trex-branch'])
    .describe('The ids of presets that the leading devices are also shown on.'),
  includeRetired: z.boolean().default(false).describe('Ranks retired and research devices among the rest, not below.'),
});
export type CompareSettings = z.infer<typeof compareSettingsSchema>;

const { capacity, range, limitedBy, isLowerBound, isUpperBound, lacks, utilisation, growth } = predictionSchema.shape;

const rankedDeviceSchema = z.object({
  id: z.string().nullable().describe('In the catalogue.'),
  version: z.int().nullable(),
  vendor: z.string(),
  model: z.string(),
  configuration: z.string().nullable(),
  firmware: z.string().nullable(),
  evidence: evidenceSchema,
  verdict: verdictSchema,
  lacks,
  estimated: z
    .array(featureSchema)
    .describe('The features whose figures its vendor does not print, and that are estimated.'),
  utilisation,
  capacity: capacity.nullable(),
  range: range.nullable(),
  limitedBy: limitedBy.nullable(),
  isLowerBound,
  isUpperBound,
  growth,
  price: priceSchema.nullable(),
  pricePerGigabit: priceSchema.nullable().describe('For each Gbit/s of its capacity on this traffic.'),
  warnings: z.array(noticeSchema).describe("The sheet's own, such as a figure that looks implausible."),
  ...saleSchema.shape,
  isRankedLast: z.boolean().describe('It is retired or research, and was neither included nor asked for by name.'),
  published: z.boolean().describe("It is the vendor's own sheet."),
  standsInFor: z.string().nullable().describe("The id of Headroom's copy of the datasheet, which is left out for it."),
});
export type RankedDevice = z.infer<typeof rankedDeviceSchema>;

export const comparisonSchema = z
  .object({
    formatVersion: formatVersionSchema,
    kind: z.literal('comparison'),
    traffic: z.object({ name: z.string(), source: z.string().nullable() }),
    scenario: scenarioSchema,
    features: z.array(featureSchema),
    demandBitsPerSecond: z
      .number()
      .nullable()
      .describe('Null when sizing for a moment of a recording, which differs between devices.'),
    devices: z
      .array(rankedDeviceSchema)
      .describe('By verdict: fits, marginal, no, unknown. Those that rank last follow, in that order too.'),
    mixes: z
      .array(
        z.object({
          id: z.string(),
          name: z.string(),
          bitsPerSecond: z.array(z.number().nullable()),
          isLowerBound: z.array(z.boolean()).describe('For each of those capacities.'),
          isUpperBound: z.array(z.boolean()),
          ranges: z.array(range.nullable()),
        }),
      )
      .describe('The capacity of the first few devices, in their order, on other traffic.'),
    assumptions: z.array(noticeSchema),
    warnings: z.array(noticeSchema),
  })
  .meta({ id: 'Comparison' });
export type Comparison = z.infer<typeof comparisonSchema>;
