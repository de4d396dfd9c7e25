import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { device, preset, sheetOf } from '../../fixtures/testing/documents';
import { codesOf } from '../../fixtures/testing/importing';
import { predict } from '../explain/predict';
import { countersProfile, siteProfile } from './estimates';
import { mixOf, packetsOf, shareOf } from './mix';
import type { Profile } from './profile';
import { SITE_KINDS } from './sites';

function ratesOf(profile: Profile) {
  const { bitsPerSecond, perFlow } = mixOf(profile);
  const newSessionsPerSecond = bitsPerSecond! / 8 / perFlow.frameBytes;
  return {
    bitsPerSecond: bitsPerSecond!,
    packetsPerSecond: newSessionsPerSecond * packetsOf(perFlow),
    newSessionsPerSecond,
  };
}

test.for(SITE_KINDS)('the %s mix is assumed, and TLS and QUIC carry most of it', (kind) => {
  const mix = mixOf(preset(kind));
  const encrypted = mix.classes.filter(({ definition }) => ['tls', 'quic'].includes(definition.name));
  expect(encrypted.reduce((sum, entry) => sum + shareOf(entry, mix, 'bytes'), 0)).toBeGreaterThan(0.85);
  expect(new Set(mix.classes.map(({ definition }) => definition.origin))).toEqual(new Set(['assumed']));
  expect(codesOf(predict(device('snort-2.9.1'), preset(kind)))).not.toContain('implausible-split');
});

test('users set the sessions, and the link sets the peak', () => {
  const [users, link, both, crowded] = [
    { users: 200 },
    { linkBitsPerSecond: 1e9 },
    { users: 200, linkBitsPerSecond: 1e9 },
    { users: 9000, linkBitsPerSecond: 1e9 },
  ].map((input) => ratesOf(siteProfile(input)));
  expect([users, link, both, crowded].map((rates) => Math.round(rates!.bitsPerSecond / 1e6))).toEqual([
    200, 1250, 1250, 1250,
  ]);
  expect(both!.newSessionsPerSecond - users!.newSessionsPerSecond).toBeCloseTo(1050e6 / 8 / 20.6e6);
  expect(codesOf(siteProfile({ users: 1 }))).toEqual(['assumed-traffic']);
});

test('whichever counters are given come back from the mix', () => {
  const counters = fc.record({
    site: fc.constantFrom(...SITE_KINDS),
    sessions: fc.integer({ min: 1, max: 1e4 }),
    packets: fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 1e5 })),
    bytes: fc.integer({ min: 64, max: 9000 }),
    given: fc.integer({ min: 1, max: 7 }),
  });
  fc.assert(
    fc.property(counters, ({ site, sessions, packets, bytes, given }) => {
      const all = {
        bitsPerSecond: 16 * sessions * packets * bytes,
        packetsPerSecond: 2 * sessions * packets,
        newSessionsPerSecond: 2 * sessions,
      };
      const typed = Object.entries(all).filter((_, bit) => given & (1 << bit));
      const rates = ratesOf(countersProfile({ site, ...Object.fromEntries(typed) }));
      for (const [name, value] of typed) expect(Reflect.get(rates, name) / value).toBeCloseTo(1, 9);
    }),
    { numRuns: 500 },
  );
});

test('open sessions fill the session table as counted', () => {
  const sheet = sheetOf(
    'vendor,model,tcp_sessions_per_s,tcp_packets_per_s,concurrent_sessions',
    'Test,FW,1e6,1e7,250000',
  );
  const profile = countersProfile({ bitsPerSecond: 5e8, newSessionsPerSecond: 1000, openSessions: 200_000 });
  expect(predict(sheet, profile)).toMatchObject({ limitedBy: 'session-table', utilisation: expect.closeTo(0.8, 9) });
});

test.for([
  ['at least one', { openSessions: 5 }],
  ['a packet would be 0.8 bytes', { bitsPerSecond: 640_000, packetsPerSecond: 100_000 }],
  ['more than the packets', { packetsPerSecond: 10, newSessionsPerSecond: 11 }],
] as const)('counters are refused with "%s"', ([message, counters]) => {
  expect(() => countersProfile(counters)).toThrow(message);
});
