/** The JSON of a tuning result. Its settings change the prediction itself, so they are in the scenario. */
import { z } from 'zod';
import { formatVersionSchema } from '../../base/schema';
import { predictionSchema, uninspectedSchema } from '../../model/prediction';
import { ipsSettingsSchema, scenarioSchema } from '../../model/scenario';

const { device, traffic, demand, warnings, assumptions } = predictionSchema.shape;

const tunedEstimateSchema = predictionSchema
  .pick({
    capacity: true,
    range: true,
    isLowerBound: true,
    isUpperBound: true,
    limitedBy: true,
    utilisation: true,
    verdict: true,
  })
  .extend({ uninspected: uninspectedSchema })
  .describe('The prediction at one choice of settings.');
export type TunedEstimate = z.infer<typeof tunedEstimateSchema>;

const remedySchema = z.object({
  kind: z.enum(['instances', 'cluster', 'depth', 'bypass', 'rules']),
  action: z.string(),
  settings: ipsSettingsSchema
    .nullable()
    .describe("The scenario's four IPS settings after the change. Null for a cluster."),
  outlook: tunedEstimateSchema.nullable().describe('Null for a cluster, which is sized by itself.'),
  gainFactor: z
    .number()
    .nullable()
    .describe('Capacity after / before. Null for a cluster, or with no capacity before.'),
  suffices: z.boolean().nullable().describe('Whether it gives the verdict "fits" by itself. Null for a cluster.'),
  costsSecurity: z.boolean(),
  cost: z.string().describe('What is given up, in words.'),
});
export type Remedy = z.infer<typeof remedySchema>;

export const tuningResultSchema = z
  .object({
    formatVersion: formatVersionSchema,
    kind: z.literal('tuning'),
    device,
    traffic,
    scenario: scenarioSchema,
    demand,
    depthApplies: z.enum(['per-packet', 'per-flow']),
    current: tunedEstimateSchema,
    remedies: z
      .array(remedySchema)
      .describe('Each by itself, those that cost no security first. Empty where it fits already, or without a demand.'),
    byDepth: z.array(tunedEstimateSchema.extend({ depthBytes: z.number() })),
    byRules: z
      .array(tunedEstimateSchema.extend({ ipsRules: z.number() }))
      .describe('Empty where the sheet does not say how many rules it was measured with.'),
    byInstances: z
      .array(tunedEstimateSchema.extend({ instances: z.number() }))
      .describe('Empty where instances add nothing.'),
    warnings,
    assumptions,
  })
  .meta({ id: 'Tuning' });
export type TuningResult = z.infer<typeof tuningResultSchema>;
