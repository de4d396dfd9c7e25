/** Changes the flow size, the packet size or one class's share of a mix, and keeps the rest. All of it is ours. */
import { sumBy } from '../../base/collections';
import { classKey, type Transport } from '../../traffic/classes';
import { DEFAULT_MTU_BYTES, frameBytesOf, MIN_FRAME_BYTES, TYPED_HEADER_BYTES } from '../../traffic/framing';
import { mixOf, packetsOf, shareOf, type MixClass } from '../../traffic/mix';
import type { Bucket, Profile } from '../../traffic/profile';
import { TCP_OPEN_CLOSE_PACKETS } from '../../traffic/typed-flow';
import { mapWork } from '../../traffic/work';
import { trafficOf } from './variant';

/** A request and its reply cannot share a packet. */
const FEWEST_DATA_PACKETS = 2;
/** What the smallest UDP frame carries. */
const SMALLEST_SEGMENT_BYTES = MIN_FRAME_BYTES - TYPED_HEADER_BYTES.udp;

type Reshape = (bucket: Bucket, transport: Transport) => Bucket;

const carriesData = ({ dataPackets, payloadBytes }: Bucket): boolean => dataPackets > 0 && payloadBytes > 0;
const headerBytesOf = (bucket: Bucket): number => (bucket.frameBytes - bucket.payloadBytes) / packetsOf(bucket);

function reshaped(profile: Profile, reshape: Reshape): Profile {
  const classes = mixOf(profile).classes.map((mixClass) => ({
    ...mixClass,
    buckets: mixClass.buckets.map((bucket) =>
      carriesData(bucket) ? reshape(bucket, mixClass.definition.transport) : bucket,
    ),
  }));
  return trafficOf(profile, classes);
}

/** Acknowledgements follow the data packets. The packets that open and close a connection do not. */
function carrying(bucket: Bucket, transport: Transport, payloadBytes: number, wantedPackets: number): Bucket {
  const fewest = Math.min(bucket.dataPackets, Math.max(FEWEST_DATA_PACKETS, bucket.firstPackets));
  const dataPackets = Math.max(fewest, wantedPackets);
  const growth = dataPackets / bucket.dataPackets;
  const setUpPackets = bucket.midStream ? 0 : Math.min(bucket.controlPackets, TCP_OPEN_CLOSE_PACKETS);
  const controlPackets = setUpPackets + growth * (bucket.controlPackets - setUpPackets);
  const packets = controlPackets + dataPackets;
  // TCP's are SYNs sent again, but a one-way UDP stream consists of them.
  const repeats = bucket.unrepliedRepeats * (transport === 'tcp' ? 1 : growth);
  return {
    ...bucket,
    unrepliedRepeats: Math.min(repeats, Math.max(0, packets - bucket.firstPackets)),
    controlPackets,
    dataPackets,
    payloadBytes,
    frameBytes: Math.max(MIN_FRAME_BYTES * packets, payloadBytes + headerBytesOf(bucket) * packets),
    segmentBytes: payloadBytes / dataPackets,
  };
}

/** The mean payload of the flows that carry any. 0 if none does. */
export function flowBytesOf(profile: Profile): number {
  const total = (valueOf: (bucket: Bucket) => number): number =>
    sumBy(mixOf(profile).classes, ({ flowShare, buckets }) =>
      sumBy(buckets.filter(carriesData), (bucket) => flowShare * bucket.share * valueOf(bucket)),
    );
  return total(({ payloadBytes }) => payloadBytes) / total(() => 1) || 0;
}

/** Every flow grows by one factor, in packets of the size that it has now. */
export function withFlowBytes(profile: Profile, flowBytes: number): Profile {
  const factor = flowBytes / flowBytesOf(profile);
  return reshaped(profile, (bucket, transport) =>
    carrying(bucket, transport, factor * bucket.payloadBytes, factor * bucket.dataPackets),
  );
}

export function meanFrameBytesOf(profile: Profile): number {
  const { perFlow } = mixOf(profile);
  return perFlow.frameBytes / packetsOf(perFlow);
}

const inSmallestPackets: Reshape = (bucket, transport) => {
  const { payloadBytes, dataPackets } = bucket;
  return carrying(bucket, transport, payloadBytes, Math.max(dataPackets, payloadBytes / SMALLEST_SEGMENT_BYTES));
};

function inLargestPackets({ importSettings }: Profile): Reshape {
  const largestFrameBytes = frameBytesOf(importSettings?.mtuBytes ?? DEFAULT_MTU_BYTES);
  return (bucket, transport) => {
    const { payloadBytes, dataPackets } = bucket;
    const segmentBytes = Math.max(SMALLEST_SEGMENT_BYTES, largestFrameBytes - headerBytesOf(bucket));
    return carrying(bucket, transport, payloadBytes, Math.min(dataPackets, payloadBytes / segmentBytes));
  };
}

/** The mean frames that the same payload can be cut into. Control packets and short flows keep it below the MTU. */
export function frameBytesSpan(profile: Profile): [min: number, max: number] {
  return [
    meanFrameBytesOf(reshaped(profile, inSmallestPackets)),
    meanFrameBytesOf(reshaped(profile, inLargestPackets(profile))),
  ];
}

/** Every flow goes the same part of the way to its smallest or largest packets, so none goes past them. */
export function withFrameBytes(profile: Profile, frameBytes: number): Profile {
  const toExtreme = frameBytes < meanFrameBytesOf(profile) ? inSmallestPackets : inLargestPackets(profile);
  const excessBytesOf = (traffic: Profile): number => {
    const { perFlow } = mixOf(traffic);
    return perFlow.frameBytes - frameBytes * packetsOf(perFlow);
  };
  const excessBytes = excessBytesOf(profile);
  const way = excessBytes / (excessBytes - excessBytesOf(reshaped(profile, toExtreme))) || 0;
  return reshaped(profile, (bucket, transport) => {
    const extreme = toExtreme(bucket, transport);
    const work = mapWork((field) => bucket[field] + way * (extreme[field] - bucket[field]));
    return { ...bucket, ...work, segmentBytes: work.payloadBytes / work.dataPackets };
  });
}

const isNamed = ({ definition }: MixClass, name: string): boolean => classKey(definition.name) === classKey(name);

/** Of the bits. Classes of one name count as one. */
export function classShareOf(profile: Profile, name: string): number {
  const mix = mixOf(profile);
  return sumBy(mix.classes, (mixClass) => (isNamed(mixClass, name) ? shareOf(mixClass, mix, 'bytes') : 0));
}

/** Those with the most bits come first. */
export function classNamesOf(profile: Profile): string[] {
  const mix = mixOf(profile);
  const sorted = mix.classes.toSorted((a, b) => shareOf(b, mix, 'bytes') - shareOf(a, mix, 'bytes'));
  return [...new Set(sorted.map(({ definition }) => definition.name))];
}

/** The other classes keep their proportions. They must have some traffic. */
export function withClassShare(profile: Profile, name: string, share: number): Profile {
  const { classes } = mixOf(profile);
  const isAbsent = classShareOf(profile, name) === 0;
  const flowsOf = (mixClass: MixClass): number => (isAbsent && isNamed(mixClass, name) ? 1 : mixClass.flowShare);
  const scaled = (isOwn: boolean, bytes: number): ((mixClass: MixClass) => number) => {
    const members = classes.filter((mixClass) => isNamed(mixClass, name) === isOwn);
    const total = sumBy(members, (mixClass) => flowsOf(mixClass) * mixClass.perFlow.frameBytes);
    return (mixClass) => (flowsOf(mixClass) * bytes) / total;
  };
  const [own, other] = [scaled(true, share), scaled(false, 1 - share)];
  return trafficOf(
    profile,
    classes.map((mixClass) => ({ ...mixClass, flowShare: (isNamed(mixClass, name) ? own : other)(mixClass) })),
  );
}
