import { describe, expect, test } from 'vitest';
import { connection, pcap, type FrameSpec } from '../../../fixtures/testing/captures';
import { codesOf, importBytes } from '../../../fixtures/testing/importing';

const syn = (seconds: number, sequence = 1): FrameSpec => ({ seconds, flags: 'S', sequence });
const synAck = (seconds: number): FrameSpec => ({ seconds, flags: 'SA', reply: true });
const udp = (seconds: number, more: FrameSpec = {}): FrameSpec => ({ seconds, protocol: 'udp', payload: 50, ...more });
const bucketsOf = async (frames: FrameSpec[]) =>
  (await importBytes(pcap(frames))).classes.flatMap(({ buckets }) => buckets!);

const quic = (firstByte: number) => Buffer.concat([Buffer.from([firstByte, 0, 0, 0, 1]), Buffer.alloc(1200)]);

describe('first packets', () => {
  test.for<[string, FrameSpec[], number, number]>([
    ['a repeated SYN', [syn(0), syn(1), syn(3), synAck(3)], 1, 1],
    ['a SYN with a new sequence number', [syn(0), synAck(0), syn(1, 99)], 2, 2],
    ['the same SYN from the other side', [syn(0), { ...syn(0), reply: true }], 2, 2],
    ['a repeated SYN after the half-open timeout', [syn(0), syn(61)], 2, 2],
    ['silence within the established timeout', [syn(0), synAck(0), { seconds: 600 }], 1, 1],
    ['silence beyond it', [syn(0), synAck(0), { seconds: 601 }], 2, 2],
    ['an ACK 11 s after an RST', [syn(0), synAck(0), { flags: 'R' }, { seconds: 11 }], 2, 2],
    ['an ACK 11 s after one FIN', [syn(0), synAck(0), { flags: 'FA' }, { seconds: 11 }], 1, 1],
    ['an ACK 11 s after a FIN each way', [...connection({}), { seconds: 11 }], 2, 2],
    ['no SYN', [{ payload: 10 }, { reply: true }], 1, 0],
    ['a SYN stored late', [synAck(2), { seconds: 3 }, syn(1)], 1, 1],
    ['a SYN after a flow without one', [{ seconds: 1 }, syn(2)], 2, 1],
  ])('TCP: %s', async ([, frames, tcpFlows, tcpFirstPackets]) => {
    expect((await importBytes(pcap(frames))).observed).toMatchObject({ tcpFlows, tcpFirstPackets });
  });

  test.for([
    ['default', [udp(0), udp(60, { reply: true })], 1],
    ['default', [udp(0), udp(61)], 2],
    ['none', [udp(0), udp(1e6)], 1],
    ['linux', [udp(0), udp(1, { reply: true }), udp(32)], 2],
    ['linux', [udp(0), udp(3, { reply: true }), udp(120)], 1],
    ['fortigate', [udp(0), udp(179)], 1],
    ['panos', [udp(0), udp(31)], 2],
  ] as const)('UDP under the %s timeouts (%#)', async ([timeouts, frames, flows]) => {
    expect((await importBytes(pcap([...frames]), { timeouts })).observed).toMatchObject({
      udpFlows: flows,
      udpFirstPackets: flows,
    });
  });
});

test('packets before the first reply are unreplied repeats', async () => {
  expect(await bucketsOf([udp(0), udp(0), udp(0), udp(0, { reply: true }), udp(0)])).toMatchObject([
    { unrepliedRepeats: 2, dataPackets: 5 },
  ]);
});

test('a bucket says how its flows ended', async () => {
  const open = (clientPort: number, seconds: number) =>
    [syn(seconds), synAck(seconds)].map((spec) => ({ ...spec, clientPort }));
  const frames = [...connection({ clientPort: 1 }), ...open(2, 0), ...open(3, 700), { ...syn(700), clientPort: 4 }];
  expect(await bucketsOf(frames)).toMatchObject([
    { endings: { closed: 0.25, timedOut: 0.25, open: 0.25, unanswered: 0.25 } },
  ]);
});

test.for<[string, FrameSpec[], boolean]>([
  ['TCP without a SYN', [{ payload: 100 }], true],
  ['QUIC without an Initial', [udp(0, { serverPort: 443, payload: quic(0x40) })], true],
  ['QUIC with only a Handshake', [udp(0, { serverPort: 443, payload: quic(0xe0) })], true],
  ['QUIC with an Initial', [udp(0, { serverPort: 443, payload: quic(0xc0) }), udp(20, { serverPort: 443 })], false],
  ['UDP that runs on from the first second', [udp(0), udp(20)], true],
  ['a query in the first second', [udp(0), udp(0.1, { reply: true })], false],
  ['UDP that starts later', [{ seconds: 0, protocol: 'icmp' }, udp(2), udp(20)], false],
])('mid-stream: %s', async ([, frames, midStream]) => {
  expect((await bucketsOf(frames))[0]).toMatchObject({ midStream, firstPackets: midStream ? 0 : 1 });
});

describe('classes', () => {
  const response = (type: string) => ({
    payload: `HTTP/1.1 200 OK\r\nServer: x\r\nContent-Type: ${type}\r\n\r\n`,
    reply: true,
  });
  const hello = Buffer.from('160301020001', 'hex');
  test.for<[string, FrameSpec[]]>([
    ['http_text', connection({}, { payload: 'GET / HTTP/1.1\r\n' }, response('text/html'))],
    ['http_text', connection({ serverPort: 443 }, { payload: 'POST / HTTP/1.1\r\n' })],
    ['http_video', connection({ serverPort: 80 }, { payload: 'GET / HTTP/1.1\r\n' }, response('Video/MP4'))],
    ['tls', connection({ serverPort: 80 }, { payload: hello })],
    ['tls', connection({ serverPort: 443, snapBytes: 54 }, { payload: hello })],
    ['tls', connection({ serverPort: 3128 }, { payload: 'CONNECT a:443 HTTP/1.1\r\n' }, response('text/html'))],
    ['ssh', connection({}, { payload: 'SSH-2.0-x\r\n' })],
    ['smtp', connection({}, { payload: '220 ready', reply: true }, { payload: 'EHLO a\r\n' })],
    ['other', connection({}, { payload: 100 })],
    ['dns', [udp(0, { serverPort: 53, reply: true })]],
    ['quic', [udp(0, { payload: quic(0xc3) })]],
    ['udp_bulk', [udp(0)]],
    ['icmp', [{ protocol: 'icmp' }]],
  ])('%s (%#)', async ([name, frames]) => {
    expect((await importBytes(pcap(frames))).classes.map((entry) => entry.name)).toEqual([name]);
  });
});

test('flows of different sizes keep their own buckets', async () => {
  const frames = [100, 110, 1400].flatMap((payload, clientPort) => connection({ clientPort }, { payload }));
  expect(await bucketsOf(frames)).toMatchObject([
    { share: 2 / 3, payloadBytes: 105, segmentBytes: 105 },
    { share: 1 / 3, payloadBytes: 1400, controlPackets: 6, dataPackets: 1, frameBytes: 6 * 64 + 1458 },
  ]);
});

test('later fragments go to the flow of the first', async () => {
  const part = (offset: number, more: boolean) =>
    udp(0, { serverPort: 53, payload: 800, fragment: { id: 7, offset, more } });
  const { observed, classes } = await importBytes(pcap([part(0, true), part(808, false)]));
  expect(observed).toMatchObject({ udpPackets: 2, udpFlows: 1 });
  expect(classes).toMatchObject([{ name: 'dns', buckets: [{ dataPackets: 2, payloadBytes: 1600 }] }]);
});

test('a frame above the MTU stands for the packets that it would be', async () => {
  const capture = pcap([{ payload: 4000 }]);
  const [split, jumbo] = [await importBytes(capture), await importBytes(capture, { mtuBytes: 9000 })];
  expect(split).toMatchObject({
    observed: { packets: 1, bytes: 4054 },
    classes: [{ buckets: [{ dataPackets: 3, frameBytes: 4000 + 3 * 58 }] }],
  });
  expect(jumbo.classes).toMatchObject([{ buckets: [{ dataPackets: 1 }] }]);
  expect(codesOf(split)).toContain('offloaded-frames');
  expect(codesOf(jumbo)).not.toContain('offloaded-frames');
});

test('the table keeps flows apart as it grows', async () => {
  const queries = Array.from({ length: 5000 }, (_, client) => udp(0, { client, ipv6: client % 2 === 0 }));
  const buckets = await bucketsOf([...queries, ...queries.map((query) => ({ ...query, reply: true }))]);
  expect(buckets).toMatchObject([{ dataPackets: 2, unrepliedRepeats: 0 }]);
});
