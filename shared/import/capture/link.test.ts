/** Link layers and tunnels: the same packets give the same classes in any of them. */
import { expect, test } from 'vitest';
import { browsing, frame, pcap, pcapOfFrames } from '../../../fixtures/testing/captures';
import { codesOf, importBytes } from '../../../fixtures/testing/importing';

const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const ipOf = (ethernet: Buffer) => ethernet.subarray(14);
const wrapped = (wrap: (ethernet: Buffer) => Buffer[], linkType = 1) =>
  pcapOfFrames(
    browsing().flatMap((spec) => wrap(frame(spec)).map((bytes) => ({ seconds: spec.seconds!, bytes }))),
    linkType,
  );
const plain = async () => (await importBytes(pcap(browsing()))).classes;

const gre = (header: string, inner: Buffer) => frame({ protocol: 'gre', payload: Buffer.concat([hex(header), inner]) });
const vxlan = (inner: Buffer) =>
  frame({ protocol: 'udp', serverPort: 4789, payload: Buffer.concat([hex('08000000 00000100'), inner]) });

test.for<[string, number, string]>([
  ['pflog from FreeBSD', 117, `3d02${'00'.repeat(62)}`],
  ['pflog from OpenBSD', 117, `6402${'00'.repeat(98)}`],
  ['nflog, little-endian', 239, '02000000 0500 0a00 00000000 ffff 0900'],
  ['nflog, big-endian', 239, '02000000 0005 000a 00000000 ffff 0009'],
])('%s', async ([, linkType, header]) => {
  const capture = wrapped((ethernet) => [Buffer.concat([hex(header), ipOf(ethernet)])], linkType);
  expect((await importBytes(capture)).classes).toEqual(await plain());
});

test.for<[string, (ethernet: Buffer) => Buffer]>([
  ['GRE', (inner) => gre('0000 0800', ipOf(inner))],
  ['GRE with a checksum, a key and a sequence number', (inner) => gre(`b000 0800 ${'00'.repeat(12)}`, ipOf(inner))],
  ['Ethernet in GRE', (inner) => gre('0000 6558', inner)],
  ['ERSPAN I', (inner) => gre('0000 88be', inner)],
  ['ERSPAN II', (inner) => gre('1000 88be 00000001 10000000 00000000', inner)],
  ['ERSPAN III', (inner) => gre('1000 22eb 00000001 20000000 00000000 00000000', inner)],
  [
    'ERSPAN III with a subheader',
    (inner) => gre(`1000 22eb 00000001 20000000 00000000 00000001 ${'00'.repeat(8)}`, inner),
  ],
  ['VXLAN', vxlan],
  ['VXLAN in ERSPAN', (inner) => gre('0000 88be', vxlan(inner))],
])('%s counts by its outer header, unless asked', async ([, wrap]) => {
  const capture = wrapped((ethernet) => [wrap(ethernet)]);
  const outer = await importBytes(capture);
  expect(outer.observed).toMatchObject({ packets: 210, tcpPackets: 0 });
  expect(codesOf(outer)).toContain('tunnelled');
  expect((await importBytes(capture, { decapsulate: true })).classes).toEqual(await plain());
});

test("a tunnel's fragments are not priced beside the packet inside them", async () => {
  const capture = wrapped((inner) => {
    const payload = Buffer.concat([hex('0000 88be'), inner]);
    const part = (offset: number, end?: number) =>
      frame({
        protocol: 'gre',
        payload: payload.subarray(offset, end),
        fragment: { id: 7, offset, more: end !== undefined },
      });
    return payload.length > 1000 ? [part(0, 1000), part(1000)] : [gre('0000 88be', inner)];
  });
  expect((await importBytes(capture, { decapsulate: true })).classes).toEqual(await plain());
});
