/** The settings of a what-if, and the JSON of its result. */
import { z } from 'zod';
import {
  between,
  formatVersionSchema,
  listOf,
  nameSchema,
  noticeSchema,
  optional,
  originSchema,
} from '../../base/schema';
import { limitKindSchema, predictionSchema } from '../../model/prediction';
import { HA_MEMBERS, HA_MODES, INPUT_NAMES } from '../choices';

export const inputNameSchema = z.enum(INPUT_NAMES, `Must be one of ${INPUT_NAMES.join(', ')}.`);
export type InputName = z.infer<typeof inputNameSchema>;

const MAX_SWEEPS = 12;

const end = optional(between(0, 1e15)).describe(
  'In SYNs a second, rules, bytes or seconds, or for a share as a fraction. By default it suits the device.',
);

export const sweepSettingsSchema = z
  .strictObject({
    input: inputNameSchema,
    from: end,
    to: end,
    className: optional(nameSchema).describe('For class-share. By default the class with the most bits.'),
  })
  .refine(({ from, to }) => to === null || (from ?? 0) < to, { path: ['to'], message: 'Must be above the start.' });
export type SweepSettings = z.infer<typeof sweepSettingsSchema>;

export const whatIfSettingsSchema = z.strictObject({
  sweeps: listOf(sweepSettingsSchema, MAX_SWEEPS).prefault([{ input: 'syn-flood' }]),
  haMembers: between(HA_MEMBERS.min, HA_MEMBERS.max)
    .int('Must be a whole number.')
    .default(2)
    .describe('Devices in the high-availability pair or cluster, the one that fails among them.'),
  haMode: z.enum(HA_MODES, `Must be ${HA_MODES.join(' or ')}.`).default('active-passive'),
});
export type WhatIfSettings = z.infer<typeof whatIfSettingsSchema>;

const variantEstimateSchema = predictionSchema
  .pick({
    range: true,
    limitedBy: true,
    isLowerBound: true,
    isUpperBound: true,
    lacks: true,
    utilisation: true,
    verdict: true,
  })
  .extend({ capacity: predictionSchema.shape.capacity.pick({ bitsPerSecond: true }) });
export type VariantEstimate = z.infer<typeof variantEstimateSchema>;

const variedSchema = z.object({
  input: inputNameSchema,
  className: z.string().nullable(),
  label: z.string(),
  unit: z.enum(['perSecond', 'count', 'bytes', 'fraction', 'seconds']).describe('Of the values of the input.'),
  presentValue: z.number(),
});
export type Varied = z.infer<typeof variedSchema>;

const sweepSchema = variedSchema.extend({
  points: z.array(
    variantEstimateSchema.extend({
      value: z.number(),
      sessionsHeld: z.number().nullable().describe("At the demand, the flood's among them. Null without a demand."),
    }),
  ),
});
export type Sweep = z.infer<typeof sweepSchema>;

const floodSchema = z.object({
  synsPerSecond: z.number().describe('The highest whole rate at which the demand fits. 0 also if it never does.'),
  lowSynsPerSecond: z
    .number()
    .nullable()
    .describe(
      'The same at the low end of the range, if that is known. Null with neither bound set means that the real rate may be higher or lower.',
    ),
  limitedBy: limitKindSchema,
  sessionsHeld: z.number().describe('At that rate, with the demand.'),
  isLowerBound: z.boolean(),
  isUpperBound: z.boolean(),
});
export type FloodSurvived = z.infer<typeof floodSchema>;

const rulesSchema = z.object({
  rules: z
    .number()
    .describe('The most firewall rules at which the demand is carried, up to 10⁹. 0 also if it never is.'),
  lowRules: z.number().nullable().describe('The same at the low end of the range, if that is known.'),
  isLowerBound: z.boolean(),
  isUpperBound: z.boolean(),
  origin: originSchema.describe("Assumed where the cost of rules is not the sheet's own."),
  isExtrapolated: z.boolean().describe('The count is beyond those that the cost was measured at.'),
});
export type RulesSurvived = z.infer<typeof rulesSchema>;

const memberDownSchema = variantEstimateSchema.extend({
  members: z.number(),
  mode: z.enum(HA_MODES),
  activeMembers: z.number().describe('Those that carry traffic after the failure.'),
  needsBalance: z.boolean().describe('It is marginal only because the busiest member may take more than its part.'),
});
export type MemberDown = z.infer<typeof memberDownSchema>;

const effectSchema = variedSchema.extend({
  changedValue: z.number(),
  outlook: variantEstimateSchema,
  capacityChange: z.number().describe('As a fraction of the present capacity. A loss is negative.'),
});
export type Effect = z.infer<typeof effectSchema>;

export const whatIfSchema = z
  .object({
    formatVersion: formatVersionSchema,
    kind: z.literal('what-if'),
    ...predictionSchema.pick({ device: true, traffic: true, scenario: true, demand: true }).shape,
    present: variantEstimateSchema,
    tableSessions: z.number().nullable().describe("The size of the device's session table."),
    sweeps: z.array(sweepSchema),
    floodSurvived: floodSchema.nullable().describe('Null without a demand.'),
    rulesSurvived: rulesSchema.nullable().describe('Null without a demand, or without a firewall.'),
    memberDown: memberDownSchema,
    ranking: z.array(effectSchema).describe('The largest effect first. Empty if there is no capacity to lose.'),
    unavailable: z.array(z.object({ input: inputNameSchema, reason: z.string() })),
    assumptions: z.array(noticeSchema),
    warnings: z.array(noticeSchema),
  })
  .meta({ id: 'WhatIf' });
export type WhatIf = z.infer<typeof whatIfSchema>;
