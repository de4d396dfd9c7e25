/** A request, over HTTP or to the library, gives a device or its traffic by id, or as a whole document. */
import { z } from 'zod';
import { sheetSchema } from './devices/sheet';
import { LIMITS } from './limits';
import { scenarioSchema } from './model/scenario';
import { listOf, nameSchema } from './schema';
import { compareSettingsSchema } from './sizing/compare/settings';
import { profileSchema } from './traffic/profile';

const reference = nameSchema.describe('An id, or id@version.');

export const givenDeviceSchema = z.union([reference, sheetSchema], 'Give a device id or a cost sheet.');
export const givenTrafficSchema = z.union(
  [reference, profileSchema],
  'Give a preset or profile id, or a traffic profile.',
);

export const givenSubjectSchema = z.strictObject({
  device: givenDeviceSchema,
  traffic: givenTrafficSchema,
  scenario: scenarioSchema.prefault({}),
});

export const givenComparisonSchema = givenSubjectSchema.omit({ device: true }).extend({
  ...compareSettingsSchema.shape,
  devices: listOf(givenDeviceSchema, LIMITS.comparedDevices)
    .min(1)
    .optional()
    .describe('The whole catalogue by default.'),
});
