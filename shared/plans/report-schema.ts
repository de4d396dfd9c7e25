/** What a plan's report says. */
import { z } from 'zod';
import { predictionSchema } from '../model/prediction';
import { chainSchema } from '../sizing/chain/result';
import { clusterSchema } from '../sizing/cluster/result';
import { comparisonSchema } from '../sizing/compare/comparison';
import { sensorCapacitySchema } from '../sizing/sensor/result';
import { tuningResultSchema } from '../sizing/tuning/result';
import { whatIfSchema } from '../sizing/what-if/result';
import type { PartName } from './parts';

export const PART_RESULTS = {
  compare: comparisonSchema,
  whatIf: whatIfSchema,
  chain: chainSchema,
  tuning: tuningResultSchema,
  cluster: clusterSchema,
  sensor: sensorCapacitySchema,
} satisfies Record<PartName, z.ZodType>;

export const reportSchema = predictionSchema
  .extend({
    kind: z.literal('report'),
    name: z.string().describe('Of the plan.'),
    parts: z.object(PART_RESULTS).partial().describe('The answer of each included part, as its own route gives it.'),
  })
  .describe("The fields of the plan's prediction, and its parts.")
  .meta({ id: 'Report' });
