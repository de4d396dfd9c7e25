/** A profile's work in slices: by time, and by a splitter's hash. It is kept in columns, with one value for each slice. */
import { z } from 'zod';
import { LIMITS } from '../base/limits';
import { amountSchema, listOf, nameSchema, optional, positiveSchema } from '../base/schema';
import type { Transport } from './classes';
import { transportSchema, type Work } from './work';

const column = listOf(amountSchema, LIMITS.seriesIntervals);

const workColumnsSchema = z.strictObject({
  firstPackets: column,
  unrepliedRepeats: column,
  controlPackets: column,
  dataPackets: column,
  payloadBytes: column,
  frameBytes: column,
} satisfies Record<keyof Work, unknown>);

const slicedClassesSchema = listOf(
  z.strictObject({ name: nameSchema, transport: transportSchema, workPerSecond: workColumnsSchema }),
  LIMITS.classes,
);

const intervalsShape = {
  intervalSeconds: positiveSchema,
  startSeconds: column.min(1).describe('Of each interval, from the start of the traffic.'),
  classes: slicedClassesSchema,
  openSessions: optional(column).describe("At each interval's end, by the import's timeouts."),
};
export type Intervals = z.infer<z.ZodObject<typeof intervalsShape>>;

function hasEvenColumns({ startSeconds, classes, openSessions }: Intervals): boolean {
  const columns = [
    openSessions ?? startSeconds,
    ...classes.flatMap(({ workPerSecond }) => Object.values(workPerSecond)),
  ];
  return columns.every(({ length }) => length === startSeconds.length);
}

const UNEVEN = 'Every column must be as long as startSeconds.';

export const timeSeriesSchema = z
  .strictObject({
    origin: z.enum(['measured', 'derived']).describe("Derived where each flow's work was spread evenly over its life."),
    ...intervalsShape,
    peaks: optional(z.strictObject(intervalsShape).refine(hasEvenColumns, UNEVEN)).describe(
      'Where the intervals are averages: the shorter ones that could be the busiest on some device.',
    ),
    sample: optional(
      z
        .strictObject({
          ...intervalsShape,
          weights: listOf(positiveSchema, LIMITS.seriesIntervals).describe('The seconds that each stands for.'),
        })
        .refine((sample) => hasEvenColumns(sample) && sample.weights.length === sample.startSeconds.length, UNEVEN),
    ).describe(
      'Where the intervals are averages: single seconds that stand for all the others, to take percentiles from.',
    ),
  })
  .refine(hasEvenColumns, UNEVEN)
  .describe('Work over time.');
export type TimeSeries = z.infer<typeof timeSeriesSchema>;

const heavyClassSchema = z
  .strictObject({
    name: nameSchema,
    transport: transportSchema,
    flows: listOf(positiveSchema, LIMITS.heaviestBuckets).min(1),
    work: workColumnsSchema,
  })
  .refine(
    ({ flows, work }) => Object.values(work).every(({ length }) => length === flows.length),
    'Every column must be as long as flows.',
  )
  .refine(
    ({ work }) =>
      work.frameBytes.every(
        (bytes, at) => bytes >= 1 && (work.controlPackets[at] ?? 0) + (work.dataPackets[at] ?? 0) >= 1e-9,
      ),
    'Every bucket needs some packets and bytes.',
  );

const hashedWorkSchema = z.strictObject({
  heaviest: listOf(heavyClassSchema, LIMITS.heaviestBuckets)
    .min(1)
    .describe('The buckets with most work in the whole recording, each under the class of its largest flow.'),
  rest: optional(
    z.strictObject({
      frameBytes: positiveSchema,
      equalFlows: positiveSchema.describe('The other buckets are as uneven as this many equal flows would be.'),
    }),
  ),
});
export type HashedWork = z.infer<typeof hashedWorkSchema>;

export const hashBucketsSchema = z
  .strictObject({ byAddressPair: hashedWorkSchema, byFiveTuple: hashedWorkSchema })
  .describe("Work per bucket of a splitter's hash. It holds no address, and no hash of one.");
export type HashBuckets = z.infer<typeof hashBucketsSchema>;

/** Matches a class of the slices with its class in the mix. */
export function seriesKey({ name, transport }: { name: string; transport: Transport }): string {
  return `${transport} ${name}`;
}
