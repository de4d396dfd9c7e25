/** A sensor's work on the mean flow, split the way that the splitter's options need it. */
import { sumBy } from '../../collections';
import type { Prediction } from '../../model/prediction';
import { TYPED_HEADER_BYTES } from '../../traffic/framing';
import { packetsOf, type Mix } from '../../traffic/mix';
import type { Frames } from './return-path';
import type { PacketKind } from './splitter';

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
