import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { browsing, pcap } from '../../../fixtures/testing/captures';
import { chunksOf, codesOf, importBytes } from '../../../fixtures/testing/importing';
import { importTraffic } from '../import-traffic';

const capture = pcap(browsing());

test('gzip reads as what is inside, also in several members and with padding', async () => {
  const plain = await importBytes(capture);
  // Stored, so that the first member can be made to end exactly where a chunk does.
  const first = gzipSync(capture.subarray(0, 70_000), { level: 0 });
  const members = Buffer.concat([first, gzipSync(capture.subarray(70_000)), Buffer.alloc(100)]);
  for (const size of [1, 1000, first.length, members.length])
    expect(await importBytes(members, {}, size)).toEqual(plain);
});

test('a cut gives what came before it', async () => {
  const packed = gzipSync(capture, { level: 0 });
  const profile = await importBytes(packed.subarray(0, 80_000));
  // Five clients take 24 + 5 × 15,666 bytes.
  expect(profile.observed?.packets).toBeGreaterThanOrEqual(105);
  expect(codesOf(profile)).toContain('cut-short');
  expect(codesOf(await importBytes(packed.subarray(0, -4)))).toContain('cut-short');
});

test('a wrong checksum is refused, and so is unpacking past a limit', async () => {
  const packed = gzipSync(capture);
  await expect(importTraffic([{ name: 'a', chunks: chunksOf(packed), maxUnpackedBytes: 100_000 }])).rejects.toThrow(
    'limit of 100 kB',
  );
  packed[packed.length - 6]! ^= 1;
  await expect(importBytes(packed)).rejects.toThrow('gzip data is damaged');
});
