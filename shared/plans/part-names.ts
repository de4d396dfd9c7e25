/** Apart from the parts' schemas, so that the command line starts without Zod. */
import { keysOf } from '../collections';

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
