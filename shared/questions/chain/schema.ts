/** The settings of a chain of two boxes, and the JSON of its result. */
import { z } from 'zod';
import { formatVersionSchema, noticeSchema, optional, percentageSchema } from '../../base/schema';
import { pinSchema } from '../../catalogue/versions';
import { sheetSchema } from '../../devices/sheet';
import { growthSchema, limitKindSchema, predictionSchema, ratesSchema, verdictSchema } from '../../model/prediction';
import { ipsSettingsSchema } from '../../model/scenario';

const trafficShare = percentageSchema.min(0.001, 'Must be at least 0.1%.').default(1);
const floodShare = percentageSchema.min(0, 'Must not be negative.').default(1);

export const chainSettingsSchema = z.strictObject({
  otherDevice: optional(sheetSchema).describe("The box in series with the plan's device."),
  otherDeviceFrom: optional(pinSchema).describe('The catalogue entry that it was copied from.'),
  deviceShare: trafficShare.describe('Of the offered traffic, what reaches the device.'),
  otherDeviceShare: trafficShare.describe('Of the offered traffic, what reaches the other device.'),
  deviceFloodShare: floodShare.describe('Of a SYN flood, what reaches the device.'),
  otherDeviceFloodShare: floodShare.describe('Of a SYN flood, what reaches the other device.'),
  otherDeviceTuning: ipsSettingsSchema
    .prefault({})
    .describe("The other device's own IPS settings. The scenario's are the device's, if that has an IPS."),
});
export type ChainSettings = z.infer<typeof chainSettingsSchema>;

const { device, traffic, scenario, demand, uninspected, lacks } = predictionSchema.shape;

const stageNameSchema = z.enum(['device', 'otherDevice']);
export type StageName = z.infer<typeof stageNameSchema>;

const estimateShape = {
  limitedBy: limitKindSchema,
  range: z
    .object({ lowBitsPerSecond: z.number().nullable(), highBitsPerSecond: z.number().nullable() })
    .describe('Of the offered load that fills it. An end that is unknown is null.'),
  isLowerBound: z.boolean(),
  isUpperBound: z.boolean(),
  utilisation: z.number().nullable().describe('Null without a demand, or with no capacity left.'),
  verdict: verdictSchema.nullable(),
};

const stageSchema = z.object({
  stage: stageNameSchema,
  device,
  share: z.number().describe('Of the offered traffic.'),
  scenario: scenario.describe("The parts of the chain's scenario that apply to it, with the whole offered demand."),
  capacity: ratesSchema.describe('Of the traffic that reaches it.'),
  uninspected,
  lacks,
  fillsAtBitsPerSecond: z.number().describe('The load offered to the chain at which this stage is full.'),
  ...estimateShape,
});
export type Stage = z.infer<typeof stageSchema>;

export const chainSchema = z
  .object({
    formatVersion: formatVersionSchema,
    kind: z.literal('chain'),
    traffic,
    scenario,
    capacity: ratesSchema.describe('The offered load at which the first stage fills.'),
    bottleneck: stageNameSchema,
    isBottleneckCertain: z.boolean().describe("False where the stages' ranges overlap."),
    ...estimateShape,
    demand,
    growth: growthSchema.nullable(),
    stages: z.array(stageSchema).describe('The device, then the other device.'),
    warnings: z.array(noticeSchema),
    assumptions: z.array(noticeSchema),
  })
  .meta({ id: 'Chain' });
export type Chain = z.infer<typeof chainSchema>;
