/** The two SFR mixes of Cisco's TRex traffic generator. The fixture's counts are per start of an application. */
import trex from '../../../fixtures/trex-mixes.json';
import { groupBy, sumBy } from '../../collections';
import { FCS_BYTES } from '../framing';
import type { Bucket } from '../profile';
import { preset, type Preset } from './preset';

type Application = (typeof trex.applications)[number];
type MixName = keyof Application['startsPerSecond'];

/**
 * An application's flows of one transport, as a bucket whose share is its flow rate. RTP has flows of both, and its
 * bytes were counted together: payload is divided by data packets, and headers by all packets.
 */
function flowsOf(application: Application, mix: MixName, transport: 'tcp' | 'udp'): Bucket {
  const { tcpPackets, udpPackets, zeroPayloadPackets, frameBytesWithoutFcs, payloadBytes } = application;
  const isTcp = transport === 'tcp';
  const flows = isTcp ? application.tcpFlows : application.udpFlows;
  const packets = (isTcp ? tcpPackets : udpPackets) / flows;
  const controlPackets = isTcp ? zeroPayloadPackets / flows : 0;
  const dataPackets = packets - controlPackets;
  const segmentBytes = payloadBytes / (tcpPackets + udpPackets - zeroPayloadPackets);
  const headerBytes = (frameBytesWithoutFcs - payloadBytes) / (tcpPackets + udpPackets) + FCS_BYTES;
  return {
    share: application.startsPerSecond[mix] * flows,
    firstPackets: 1,
    unrepliedRepeats: 0,
    controlPackets,
    dataPackets,
    payloadBytes: dataPackets * segmentBytes,
    frameBytes: dataPackets * segmentBytes + packets * headerBytes,
    segmentBytes,
    durationSeconds: application.durationSeconds,
    endings: null,
    midStream: false,
    assumed: tcpPackets > 0 && udpPackets > 0 ? ['bytes by transport'] : [],
  };
}

function trexPreset(mix: MixName): Preset {
  const flows = trex.applications.flatMap((application) =>
    (['tcp', 'udp'] as const).flatMap((transport) => {
      const name = transport === 'tcp' ? application.tcpClass : application.udpClass;
      return name === null ? [] : [{ name, transport, bucket: flowsOf(application, mix, transport) }];
    }),
  );
  return preset(`trex-${mix}`, 'TRex', {
    name: `TRex SFR ${mix}`,
    source: `${trex.source} The mix is dated: under 10% HTTPS, and no QUIC.`,
    mixBy: 'rate',
    classes: [...groupBy(flows, ({ name }) => name)].map(([name, members]) => ({
      name,
      transport: members[0].transport,
      flowsPerSecond: sumBy(members, ({ bucket }) => bucket.share),
      origin: 'derived',
      buckets: members.map(({ bucket }) => bucket),
    })),
  });
}

export const TREX_PRESETS: Preset[] = [trexPreset('head-end'), trexPreset('branch')];
