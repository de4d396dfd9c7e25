/** Works the computed presets out from their sources, to hold the data to them. */
import { expect, test } from 'vitest';
import { preset } from '../../fixtures/testing/documents';
import trex from '../../fixtures/trex-mixes.json';
import { sumBy } from '../base/collections';
import { mixOf, packetsOf } from '../traffic/mix';
import { SITE_KINDS, SITES } from '../traffic/sites';

const MIXED_OBJECTS_KB = [0.2, 6, 8, 9, 10, 25, 26, 35, 59, 347];

test.for([
  ...[1, 2, 4, 16, 64].map((kb) => [`connections-${kb}k`, [kb]] as const),
  ...[1, 16, 64, 256].map((kb) => [`throughput-${kb}k`, Array<number>(10).fill(kb)] as const),
  ['throughput-mixed', MIXED_OBJECTS_KB] as const,
])('rfc9411-%s is one connection, with a 200-byte request for each object and an MSS of 1460', ([id, objectsKb]) => {
  const dataPackets = sumBy(objectsKb, (kb) => 1 + Math.ceil((kb * 1000) / 1460));
  expect(mixOf(preset(`rfc9411-${id}`)).perFlow).toMatchObject({
    dataPackets: expect.closeTo(dataPackets, 6),
    controlPackets: 6 + dataPackets / 2,
    payloadBytes: expect.closeTo(
      sumBy(objectsKb, (kb) => 200 + kb * 1000),
      6,
    ),
  });
});

test.for(['head-end', 'branch'] as const)("trex-%s has the flows, packets and bytes of TRex's applications", (name) => {
  const perSecond = (valueOf: (application: (typeof trex.applications)[number]) => number) =>
    sumBy(trex.applications, (application) => application.startsPerSecond[name] * valueOf(application));
  const { perFlow, bitsPerSecond } = mixOf(preset(`trex-${name}`));
  const flows = perSecond(({ tcpFlows, udpFlows }) => tcpFlows + udpFlows);
  const packets = perSecond(({ tcpPackets, udpPackets }) => tcpPackets + udpPackets);
  expect(packetsOf(perFlow)).toBeCloseTo(packets / flows, 9);
  expect(perFlow.controlPackets).toBeCloseTo(perSecond(({ zeroPayloadPackets }) => zeroPayloadPackets) / flows, 9);
  expect(perFlow.payloadBytes).toBeCloseTo(perSecond(({ payloadBytes }) => payloadBytes) / flows, 6);
  expect(bitsPerSecond).toBeCloseTo(
    8 * (perSecond(({ frameBytesWithoutFcs }) => frameBytesWithoutFcs) + 4 * packets),
    2,
  );
});

test.for(SITE_KINDS)('the %s preset is the mix that the site form starts from', (kind) => {
  const flows = preset(kind).classes.map(({ name, transport, share, typed }) => ({ name, transport, share, ...typed }));
  expect(flows).toMatchObject(SITES[kind].flows);
});
