/** The questions that a plan can ask beyond one prediction, and what each needs to be told. */
import { z } from 'zod';
import { chainSettingsSchema } from '../sizing/chain/settings';
import { clusterSettingsSchema } from '../sizing/cluster/settings';
import { compareSettingsSchema } from '../sizing/compare/settings';
import { sensorSettingsSchema } from '../sizing/sensor/settings';
import { whatIfSettingsSchema } from '../sizing/what-if/settings';

export { PART_NAMES, PART_TITLES, type PartName } from './part-names';

/** Tuning needs none: its settings change the prediction itself, so they are in the scenario. */
export const partsSchema = z.strictObject({
  compare: compareSettingsSchema.prefault({}),
  whatIf: whatIfSettingsSchema.prefault({}),
  chain: chainSettingsSchema.prefault({}),
  cluster: clusterSettingsSchema.prefault({}),
  sensor: sensorSettingsSchema.prefault({}),
});
export type Parts = z.infer<typeof partsSchema>;
