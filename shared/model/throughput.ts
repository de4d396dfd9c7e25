/** A rate of flows in the units that people use. */
import { sumBy } from '../base/collections';
import type { Transport } from '../traffic/classes';
import { packetsOf, type Mix } from '../traffic/mix';
import type { Work } from '../traffic/work';
import type { Prediction } from './prediction';

type Rates = Pick<
  Prediction['capacity'],
  'packetsPerSecond' | 'flowsPerSecond' | 'bitsPerSecond' | 'goodputBitsPerSecond'
>;

/** @param flowsPerSecond All flows, those joined mid-stream among them. */
function ratesOf(perFlow: Work, flowsPerSecond: number): Rates {
  return {
    packetsPerSecond: flowsPerSecond * packetsOf(perFlow),
    flowsPerSecond: flowsPerSecond * perFlow.firstPackets,
    bitsPerSecond: flowsPerSecond * perFlow.frameBytes * 8,
    goodputBitsPerSecond: flowsPerSecond * perFlow.payloadBytes * 8,
  };
}

export function capacityAt(mix: Mix, flowsPerSecond: number): Prediction['capacity'] {
  const flowsOf = (transport: Transport): number =>
    sumBy(mix.classes, ({ definition, flowShare, perFlow }) =>
      definition.transport === transport ? flowsPerSecond * flowShare * perFlow.firstPackets : 0,
    );
  return Object.assign(ratesOf(mix.perFlow, flowsPerSecond), {
    tcpFlowsPerSecond: flowsOf('tcp'),
    udpFlowsPerSecond: flowsOf('udp'),
    otherFlowsPerSecond: flowsOf('other'),
  });
}

export function classesAt(mix: Mix, flowsPerSecond: number): Prediction['classes'] {
  return mix.classes.map(({ definition: { name, transport }, flowShare, perFlow }) => ({
    name,
    transport,
    flowShare,
    ...ratesOf(perFlow, flowsPerSecond * flowShare),
  }));
}
