/** Ours: how unevenly a hash spreads each thing that a sensor can run out of. */
import { sum } from '../../base/collections';
import type { Subject } from '../../explain/answer';
import { predict, predictOrNull } from '../../explain/predict';
import type { LimitKind, Prediction } from '../../model/prediction';
import { mixOf, withClasses } from '../../traffic/mix';
import { recordedGroups, typedGroups, type FlowGroup } from './flow-groups';
import type { ClusterSettings } from './schema';
import { limitOf, type Sensor } from './sensor';
import { spreadOver, type Lumps, type Spread } from './simulation';

/** One flow or address pair. */
interface Heavyweight {
  bitsPerSecond: number;
  isOneFlow: boolean;
  /** Of the whole demand's use of that limit. */
  shareOf: (kind: LimitKind) => number;
  /** What a sensor gives a single flow of its kind, where that is known. */
  singleFlowBitsPerSecond: number | null;
}

export interface Imbalance {
  /** The demand as a multiple of the recording, or `null` where no recorded flows are used. */
  recordingScale: number | null;
  heavyweights: Heavyweight[];
  spread: (kind: LimitKind, sensors: number) => Spread;
}

function remembered<Key, Value>(valueOf: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? valueOf(key);
    known.set(key, value);
    return value;
  };
}

/** A peak of the recording is no multiple of it: the same flows may simply be faster then. */
function scaleOf({ prediction, demandBitsPerSecond }: Sensor, recordedBitsPerSecond: number | null): number {
  if (prediction.scenario.sizeFor && prediction.peaks) return prediction.peaks.scale;
  return recordedBitsPerSecond === null ? 1 : demandBitsPerSecond / recordedBitsPerSecond;
}

/** A group weighs on a limit by its bits, and by how much sooner than the whole mix it alone would reach that limit. */
function sharesOf(priced: readonly [FlowGroup, Prediction | null][], whole: Prediction, kind: LimitKind): number[] {
  const known = priced.map(([{ bitShare }, own]) => (own ? (bitShare * limitOf(whole, kind)) / limitOf(own, kind) : 0));
  const left = Math.max(0, 1 - sum(known));
  const shares = priced.map(([{ flow }], at) => (flow ? (known[at] ?? 0) : left));
  const total = sum(shares);
  return total > 0 && total < Infinity ? shares.map((share) => share / total) : priced.map(([group]) => group.bitShare);
}

function lumpsOf({ count, recordedShare }: FlowGroup, share: number): Lumps[] {
  return [
    { share: share * recordedShare, count: count * recordedShare, isAssumed: false },
    { share: share * (1 - recordedShare), count: count * (1 - recordedShare), isAssumed: true },
  ];
}

export function imbalanceOf(subject: Subject, sensor: Sensor, hash: ClusterSettings['hash']): Imbalance {
  const { device, traffic } = subject;
  const mix = mixOf(traffic);
  const recorded = traffic.hashBuckets;
  const scale = scaleOf(sensor, mix.bitsPerSecond);
  const groups = recorded ? recordedGroups(recorded, hash, scale) : typedGroups(mix, sensor.demandBitsPerSecond);

  const scenario = { ...subject.scenario, sizeFor: null, synFloodPerSecond: null, yearlyGrowth: null };
  const whole = predict(device, withClasses(traffic, traffic.classes), scenario);
  const priced = groups.map((group): [FlowGroup, Prediction | null] => {
    if (!group.flow) return [group, null];
    const { name, transport, bucket } = group.flow;
    const only = { name, transport, share: 1, flowsPerSecond: null, typed: null, buckets: [bucket] };
    const profile = withClasses({ ...traffic, mixBy: 'flows' }, [{ ...only, origin: 'derived' }]);
    return [group, predictOrNull(device, profile, scenario)];
  });
  const sharesBy = remembered((kind: LimitKind) => sharesOf(priced, whole, kind));
  const spreadsBy = remembered((kind: LimitKind) => {
    const lumps = groups.flatMap((group, at) => lumpsOf(group, sharesBy(kind)[at] ?? 0));
    return remembered((sensors: number) => spreadOver(lumps, sensors));
  });

  return {
    recordingScale: recorded ? scale : null,
    heavyweights: priced.flatMap(([{ bitShare, count, isOneFlow }, own], at) =>
      own
        ? {
            bitsPerSecond: (sensor.demandBitsPerSecond * bitShare) / Math.max(1, count),
            isOneFlow,
            shareOf: (kind: LimitKind) => (sharesBy(kind)[at] ?? 0) / Math.max(1, count),
            singleFlowBitsPerSecond: own.singleFlow?.bitsPerSecond ?? null,
          }
        : [],
    ),
    spread: (kind, sensors) => spreadsBy(kind)(sensors),
  };
}
