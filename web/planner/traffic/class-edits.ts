/** Changes to a traffic class that take more than setting one field. */
import { sumBy } from '../../../shared/base/collections';
import { BUILT_IN_CLASSES, classKey } from '../../../shared/traffic/classes';
import { MIN_FRAME_BYTES } from '../../../shared/traffic/framing';
import { bucketsOf, meanWork, packetsOf } from '../../../shared/traffic/mix';
import { amountField, type MixBy, type TrafficClass, type TypedFlow } from '../../../shared/traffic/profile';

export type SizeBy = 'packets' | 'bytes' | 'buckets';

export function sizeByOf({ typed }: TrafficClass): SizeBy {
  if (!typed) return 'buckets';
  return typed.flowBytes === null ? 'packets' : 'bytes';
}

const NO_FLOW: TypedFlow = {
  packetsPerFlow: null,
  packetBytes: null,
  flowBytes: null,
  segmentBytes: null,
  sizeSpread: null,
  controlPackets: null,
  acksPerDataPacket: null,
  durationSeconds: null,
};

/** The same mean flow, typed the other way. A spread of sizes becomes its mean. */
export function withSizeBy(row: TrafficClass, sizeBy: Exclude<SizeBy, 'buckets'>): TrafficClass {
  const buckets = bucketsOf(row);
  const mean = meanWork(buckets);
  const hasDurations = buckets.every(({ durationSeconds }) => durationSeconds !== null);
  const kept: TypedFlow = row.typed ?? {
    ...NO_FLOW,
    controlPackets: row.transport === 'tcp' ? mean.controlPackets : null,
    durationSeconds: hasDurations ? sumBy(buckets, (bucket) => bucket.share * (bucket.durationSeconds ?? 0)) : null,
  };
  const { controlPackets, acksPerDataPacket, durationSeconds } = kept;
  const size =
    sizeBy === 'packets'
      ? { packetsPerFlow: packetsOf(mean), packetBytes: Math.max(MIN_FRAME_BYTES, mean.frameBytes / packetsOf(mean)) }
      : {
          flowBytes: Math.round(mean.payloadBytes),
          segmentBytes:
            mean.dataPackets > 0 ? Math.ceil(mean.payloadBytes / Math.ceil(mean.dataPackets)) || null : null,
        };
  return { ...row, buckets: null, typed: { ...NO_FLOW, controlPackets, acksPerDataPacket, durationSeconds, ...size } };
}

/** A built-in class brings its usual transport, unless the row's packets were counted on another. */
export function withName(row: TrafficClass, name: string): TrafficClass {
  const usual = row.typed ? BUILT_IN_CLASSES.get(classKey(name))?.transport : null;
  return { ...row, name, transport: usual ?? row.transport };
}

/** It starts with no share of the mix, so that adding it does not move the result. */
export function newClass(mixBy: MixBy): TrafficClass {
  return {
    name: 'tls',
    transport: 'tcp',
    share: null,
    flowsPerSecond: null,
    [amountField(mixBy)]: 0,
    origin: 'assumed',
    typed: { ...NO_FLOW, flowBytes: 64_000 },
    buckets: null,
  };
}
