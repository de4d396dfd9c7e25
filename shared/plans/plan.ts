/** A plan: a device, a mix and what is asked of them. It holds copies, so later edits and deletions cannot change it. */
import { z } from 'zod';
import { sheetSchema } from '../devices/sheet';
import { withDemandDate } from '../model/demand-date';
import { scenarioSchema } from '../model/scenario';
import { formatVersionSchema, listOf, nameSchema, optional } from '../schema';
import { profileSchema } from '../traffic/profile';
import { PART_NAMES, partsSchema } from './parts';
import { pinSchema } from './pin';

export const planSchema = z
  .strictObject({
    formatVersion: formatVersionSchema,
    kind: z.literal('plan', 'This is not a plan: its kind must be "plan".'),
    name: nameSchema,
    device: sheetSchema,
    deviceFrom: optional(pinSchema).describe('The catalogue entry that the device was copied from.'),
    traffic: profileSchema,
    trafficFrom: optional(pinSchema).describe('The preset or saved profile that the traffic was copied from.'),
    scenario: scenarioSchema.prefault({}),
    parts: partsSchema.prefault({}),
    include: listOf(z.enum(PART_NAMES), PART_NAMES.length).default([]).describe('The parts that its report includes.'),
  })
  .meta({ id: 'Plan' });

export type Plan = z.infer<typeof planSchema>;

/** For a plan that is saved or exported, so that it gives the same dates next year. */
export function dated(plan: Plan): Plan {
  return { ...plan, scenario: withDemandDate(plan.scenario) };
}
