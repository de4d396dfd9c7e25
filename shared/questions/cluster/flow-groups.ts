/** Ours: the flows or address pairs that make up a demand, from a recording's hash buckets or from a mix's rates. */
import { sum, sumBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { bucketOfWork, packetsOf, presentClasses, type Mix } from '../../traffic/mix';
import type { Bucket, TrafficClass } from '../../traffic/profile';
import type { HashBuckets } from '../../traffic/slices';
import { mapWork } from '../../traffic/work';
import type { ClusterSettings } from './schema';

/** Equal flows, or equal address pairs. */
export interface FlowGroup {
  /** Their mean flow, or `null` for the many light ones, which are priced as what the others leave. */
  flow: (Pick<TrafficClass, 'name' | 'transport'> & { bucket: Bucket }) | null;
  /** Of the demand, for all of them together. */
  bitShare: number;
  count: number;
  /** Each is a single flow, near enough. */
  isOneFlow: boolean;
  /** The share of them that the recording holds. The rest are added to reach the demand. */
  recordedShare: number;
}

/** A sensor's queue evens out anything shorter, so a shorter flow counts as lasting this long. */
export const SHORTEST_FLOW_SECONDS = 1;
/** Each is assessed by itself. It is as many as a recording keeps of its heaviest buckets. */
const MOST_PRICED = LIMITS.heaviestBuckets;
/** Flows of unknown length are taken to be slow, and so countless. */
const COUNTLESS = 1e15;

/** @param scale The demand as a multiple of the recording. Above 1 there are more flows, and below it slower ones. */
export function recordedGroups(buckets: HashBuckets, hash: ClusterSettings['hash'], scale: number): FlowGroup[] {
  const isByFlow = hash === 'five-tuple';
  const { heaviest, rest } = isByFlow ? buckets.byFiveTuple : buckets.byAddressPair;
  const count = Math.max(1, scale);
  const totalBytes = sumBy(heaviest, ({ work }) => sum(work.frameBytes)) + (rest?.frameBytes ?? 0);
  const recordedShare = 1 / count;
  const heavy = heaviest.flatMap(({ name, transport, flows: column, work }) =>
    column.map((flows, at): FlowGroup => {
      const perFlow = mapWork((field) => (work[field][at] ?? 0) / flows);
      const firstPackets = Math.min(perFlow.firstPackets, packetsOf(perFlow));
      const bucket = { ...bucketOfWork({ ...perFlow, firstPackets }), midStream: perFlow.firstPackets === 0 };
      const bitShare = (flows * perFlow.frameBytes) / totalBytes;
      return { flow: { name, transport, bucket }, bitShare, count, isOneFlow: isByFlow || flows === 1, recordedShare };
    }),
  );
  if (!rest) return heavy;
  const light = { bitShare: rest.frameBytes / totalBytes, count: count * rest.equalFlows };
  return [...heavy, { ...light, flow: null, isOneFlow: false, recordedShare }];
}

/** Little's law: flows in progress = flows a second × duration. */
export function typedGroups(mix: Mix, demandBitsPerSecond: number): FlowGroup[] {
  const flowsPerSecond = demandBitsPerSecond / (8 * mix.perFlow.frameBytes);
  const groups = presentClasses(mix)
    .flatMap(({ definition: { name, transport }, flowShare, buckets }) =>
      buckets.map((bucket): FlowGroup => {
        const { durationSeconds: seconds, frameBytes } = bucket;
        const share = flowShare * bucket.share;
        return {
          flow: { name, transport, bucket },
          bitShare: (share * frameBytes) / mix.perFlow.frameBytes,
          count: seconds === null ? COUNTLESS : share * flowsPerSecond * Math.max(seconds, SHORTEST_FLOW_SECONDS),
          isOneFlow: true,
          recordedShare: 0,
        };
      }),
    )
    .toSorted((a, b) => b.bitShare / Math.max(1, b.count) - a.bitShare / Math.max(1, a.count));
  const light = groups.slice(MOST_PRICED);
  if (light.length === 0) return groups;
  const bitShare = sumBy(light, (group) => group.bitShare);
  const count = bitShare ** 2 / sumBy(light, (group) => group.bitShare ** 2 / Math.max(1, group.count));
  return [...groups.slice(0, MOST_PRICED), { flow: null, bitShare, count, isOneFlow: false, recordedShare: 0 }];
}
