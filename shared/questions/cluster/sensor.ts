/** A sensor's work on the mean flow, split the way that the splitter's options need it. */
import { sumBy } from '../../base/collections';
import { InputError } from '../../base/errors';
import type { Sheet } from '../../devices/sheet';
import type { Subject } from '../../explain/answer';
import { predict } from '../../explain/predict';
import { portRoom, tableRoom } from '../../model/ceilings';
import type { LimitKind, Prediction } from '../../model/prediction';
import { MIN_FRAME_BYTES, TYPED_HEADER_BYTES } from '../../traffic/framing';
import { mixOf, packetsOf, type Mix } from '../../traffic/mix';
import type { ClusterSettings } from './schema';
import {
  earlyFilteringCut,
  filteredShare,
  localityCut,
  returnSeconds,
  transmitCostsOf,
  type Frames,
  type PacketKind,
  type TransmitCosts,
} from './splitter';

export interface SensorWork extends Frames {
  seconds: number;
  /** The part of it that is TCP packets without payload. */
  control: Frames & { seconds: number };
  kinds: (PacketKind & { isControl: boolean })[];
}

/** A cost that belongs to no class is spread over all packets, and a class's other costs over its data packets. */
function packetKinds({ lineItems, classes, capacity, traffic }: Prediction, mix: Mix): SensorWork['kinds'] {
  const secondsOf = (classIndex: number | null, isControl: boolean): number =>
    sumBy(lineItems, (item) =>
      item.classIndex === classIndex && (item.term === 'control') === isControl ? item.secondsPerFlow : 0,
    );
  const commonSeconds = secondsOf(null, false) / traffic.packetsPerFlow;
  return mix.classes.flatMap(({ index, perFlow }) => {
    const packets = (traffic.packetsPerFlow * (classes[index]?.packetsPerSecond ?? 0)) / capacity.packetsPerSecond;
    const controlShare = perFlow.controlPackets / packetsOf(perFlow);
    return [true, false].flatMap((isControl) => {
      const own = packets * (isControl ? controlShare : 1 - controlShare);
      return own > 0 ? { isControl, packets: own, costSeconds: commonSeconds + secondsOf(index, isControl) / own } : [];
    });
  });
}

export function sensorWorkOf(prediction: Prediction, mix: Mix): SensorWork {
  const { secondsPerFlow, lineItems, traffic } = prediction;
  const kinds = packetKinds(prediction, mix);
  const packets = sumBy(kinds, (kind) => (kind.isControl ? kind.packets : 0));
  return {
    seconds: secondsPerFlow,
    packets: traffic.packetsPerFlow,
    frameBytes: traffic.frameBytesPerFlow,
    control: {
      seconds: sumBy(lineItems, (item) => (item.term === 'control' ? item.secondsPerFlow : 0)),
      packets,
      frameBytes: Math.min(packets * TYPED_HEADER_BYTES.tcp, traffic.frameBytesPerFlow - traffic.payloadBytesPerFlow),
    },
    kinds,
  };
}

/** One sensor behind the splitter: its prediction, changed by the options and by its part of a SYN flood. */

export interface Sensor {
  sheet: Sheet;
  /** Without the flood, whose share depends on the size of the cluster. */
  prediction: Prediction;
  work: SensorWork;
  /** `null` where the sheet has no IPS costs of its own, so that the options have nothing to act on. */
  transmit: TransmitCosts | null;
  demandBitsPerSecond: number;
  /** The whole flood, and the share of one sensor's time that it would take. */
  flood: { perSecond: number; utilisation: number };
}

export interface Limit {
  kind: LimitKind;
  bitsPerSecond: number;
}

export function limitOf({ limits }: Prediction, kind: LimitKind): number {
  return limits.find((limit) => limit.kind === kind)?.bitsPerSecond ?? Infinity;
}

export function sensorOf({ device: sheet, traffic, scenario }: Subject, { transmitShare }: ClusterSettings): Sensor {
  const prediction = predict(sheet, traffic, { ...scenario, synFloodPerSecond: null });
  if (!prediction.demand) throw new InputError('A cluster is sized for a demand. Give the peak rate to carry.');
  const perSecond = scenario.synFloodPerSecond ?? 0;
  return {
    sheet,
    prediction,
    work: sensorWorkOf(prediction, mixOf(traffic)),
    transmit: sheet.ips && transmitCostsOf(sheet, scenario, transmitShare),
    demandBitsPerSecond: prediction.demand.bitsPerSecond,
    flood: { perSecond, utilisation: perSecond > 0 ? predict(sheet, traffic, scenario).floodUtilisation : 0 },
  };
}

/** What the splitter passes on of the mean flow. */
export function framesReaching({ work }: Sensor, settings: ClusterSettings): Frames {
  const filtered = filteredShare(work, settings);
  return {
    packets: work.packets - filtered * work.control.packets,
    frameBytes: work.frameBytes - filtered * work.control.frameBytes,
  };
}

/** A sensor's time on the traffic with these options, as a multiple of its time without any. */
export function relativeTime(sensor: Sensor, settings: ClusterSettings, sensors: number): number {
  const { sheet, work, transmit } = sensor;
  if (!transmit) return 1;
  const filtered = filteredShare(work, settings);
  const removed = {
    cost: (filtered * work.control.seconds) / work.seconds,
    packets: (filtered * work.control.packets) / work.packets,
  };
  const filteringCut = earlyFilteringCut(removed, sheet.ips?.timed === 'detection' ? settings.receiveShare : 0);
  const userTime = (1 - settings.receiveShare) * (1 - removed.cost);
  const bufferingCut = settings.localityBuffering ? userTime * localityCut(sensors, settings) : 0;
  const returning = returnSeconds(framesReaching(sensor, settings), transmit, settings) / work.seconds;
  return 1 - filteringCut - bufferingCut + returning;
}

/** A flood must be inspected to be noticed, so no option makes it cheaper. Answering it costs extra. */
function floodUtilisation({ flood, transmit, prediction, work }: Sensor, settings: ClusterSettings): number {
  const syns = { packets: flood.perSecond, frameBytes: flood.perSecond * MIN_FRAME_BYTES };
  const secondsPerSecond = (work.seconds * limitOf(prediction, 'cpu')) / (8 * work.frameBytes);
  return flood.utilisation + (transmit ? returnSeconds(syns, transmit, settings) / secondsPerSecond : 0);
}

/**
 * What each of so many sensors carries, by each limit.
 * @param speed As a multiple of the estimate.
 */
export function limitsOf(sensor: Sensor, settings: ClusterSettings, sensors: number, speed = 1): Limit[] {
  const { sheet, prediction, flood } = sensor;
  const leftOf = (room: typeof portRoom): number => room(sheet, flood.perSecond / sensors) / room(sheet, 0);
  const factorOf = (kind: LimitKind): number => {
    if (kind === 'ports') return speed * leftOf(portRoom);
    if (kind === 'session-table') return speed * leftOf(tableRoom);
    if (kind !== 'cpu') return speed;
    return Math.max(0, speed - floodUtilisation(sensor, settings) / sensors) / relativeTime(sensor, settings, sensors);
  };
  return prediction.limits.map(({ kind, bitsPerSecond }) => ({ kind, bitsPerSecond: bitsPerSecond * factorOf(kind) }));
}
