import { expect, test } from 'vitest';
import { pcap, type FrameSpec } from '../../../fixtures/testing/captures';
import { importBytes } from '../../../fixtures/testing/importing';
import { profileSchema } from '../../traffic/profile';
import type { HashedWork } from '../../traffic/slices';

const bytesOf = ({ heaviest }: HashedWork): number[] =>
  heaviest.flatMap(({ work }) => work.frameBytes).toSorted((a, b) => a - b);

/** A request and its reply, of 100 bytes each over IPv4. */
function exchange(spec: FrameSpec): FrameSpec[] {
  return [false, true].map((reply) => ({ protocol: 'udp', payload: 54, reply, ...spec }));
}

test.for([
  { ipv6: false, each: 200 },
  { ipv6: true, each: 240 },
])('both directions share a bucket, and ports divide only the 5-tuple (IPv6: $ipv6)', async ({ ipv6, each }) => {
  const ends = [{ clientPort: 40_001 }, { clientPort: 40_002 }, { client: 1 }];
  const { hashBuckets } = await importBytes(pcap(ends.flatMap((end) => exchange({ ...end, ipv6 }))));
  expect(bytesOf(hashBuckets!.byFiveTuple)).toEqual([each, each, each]);
  expect(bytesOf(hashBuckets!.byAddressPair)).toEqual([each, 2 * each]);
  expect(hashBuckets!.byFiveTuple.rest).toBeNull();
});

test.for(['one-way', 'two-way'] as const)('a summary of %s rows is hashed by its addresses', async (direction) => {
  const rows = ['10.0.0.1,10.0.0.2,5001,9000', '10.0.0.2,10.0.0.1,9000,5001', '10.0.0.1,10.0.0.2,5002,9000'];
  const csv = ['sa,da,sp,dp,proto,packets,bytes', ...rows.map((row, at) => `${row},udp,1,${182 + 100 * at}`)];
  const columns = { sourceAddress: 'sa', destinationAddress: 'da', sourcePort: 'sp', destinationPort: 'dp' };
  const { hashBuckets } = await importBytes(csv.join('\n'), {
    answers: { direction, columns: { ...columns, protocol: 'proto', packets: 'packets', bytes: 'bytes' } },
  });
  expect(bytesOf(hashBuckets!.byFiveTuple)).toEqual([400, 500]);
  expect(bytesOf(hashBuckets!.byAddressPair)).toEqual([900]);
});

test('an elephant is listed among more flows than buckets, and the rest counts as the flows that it is', async () => {
  const mice = Array.from({ length: 30_000 }, (_, client): FrameSpec => ({ protocol: 'udp', payload: 54, client }));
  const elephant = Array.from({ length: 1000 }, (): FrameSpec => ({ payload: 942, serverPort: 22 }));
  const capture = pcap([...mice, ...elephant].map((spec, at) => ({ ...spec, seconds: at / 10_000 })));
  const { hashBuckets } = profileSchema.parse(await importBytes(capture));
  const { heaviest, rest } = hashBuckets!.byFiveTuple;
  expect(heaviest.find(({ name }) => name === 'ssh')!.work.frameBytes[0]! / 1e6).toBeCloseTo(1, 2);
  expect(bytesOf(hashBuckets!.byFiveTuple).reduce((a, b) => a + b, rest!.frameBytes)).toBe(4_000_000);
  expect(rest!.equalFlows / 30_000).toBeCloseTo(1, 1);
  expect(JSON.stringify(hashBuckets).length).toBeLessThan(4000);
  expect((await importBytes(capture, {}, 997)).hashBuckets).toEqual(hashBuckets);
});
