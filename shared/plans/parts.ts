/** The questions that a plan can ask beyond one prediction, and what each needs to be told. */
import { z } from 'zod';
import { keysOf } from '../collections';
import { chainSettingsSchema } from '../sizing/chain/settings';
import { clusterSettingsSchema } from '../sizing/cluster/settings';
import { compareSettingsSchema } from '../sizing/compare/settings';
import { sensorSettingsSchema } from '../sizing/sensor/settings';
import { whatIfSettingsSchema } from '../sizing/what-if/settings';

/** In the order of a report. */
export const PART_TITLES = {
  compare: 'Compare',
  whatIf: 'What if',
  chain: 'Chain',
  tuning: 'Tune an IPS',
  cluster: 'Cluster',
  sensor: 'Sensor rules',
} as const;
export type PartName = keyof typeof PART_TITLES;
export const PART_NAMES = keysOf(PART_TITLES);

/** Tuning needs none: its settings change the prediction itself, so they are in the scenario. */
export const partsSchema = z.strictObject({
  compare: compareSettingsSchema.prefault({}),
  whatIf: whatIfSettingsSchema.prefault({}),
  chain: chainSettingsSchema.prefault({}),
  cluster: clusterSettingsSchema.prefault({}),
  sensor: sensorSettingsSchema.prefault({}),
});
export type Parts = z.infer<typeof partsSchema>;
