import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sheetSchema } from '../devices/sheet';
import { predict } from '../explain/predict';
import { buildReport } from '../explain/report';
import { restateMix } from '../traffic/mix';
import { profileSchema } from '../traffic/profile';
import { predictionSchema } from './prediction';

const NAMES = ['http_text', 'tls', 'quic', 'dns', 'udp_bulk', 'other', 'oracle', 'ssh'];
const int = (min: number, max: number) => fc.integer({ min, max });
const figure = (min: number, max: number, unit = 1) =>
  int(min, max).map((value) => ({ value: value * unit, origin: 'measured' }));
const cost = figure(1, 100_000, 1e-9);

const firewalls = fc.record({
  tcpFirstSeconds: cost,
  tcpSubsequentSeconds: cost,
  udpFirstSeconds: fc.option(cost),
  udpSubsequentSeconds: fc.option(cost),
});
const ipses = fc.record({
  classes: fc.uniqueArray(
    fc.record({
      name: fc.constantFrom(...NAMES),
      controlSeconds: fc.option(cost),
      dataSeconds: cost,
      rFac: fc.option(figure(0, 200, 0.01)),
    }),
    { minLength: 1, selector: ({ name }) => name },
  ),
});
const sheets = fc
  .tuple(
    fc.oneof(
      fc.record({ firewall: firewalls }),
      fc.record({ ips: ipses }),
      fc.record({ firewall: firewalls, ips: ipses }),
    ),
    fc.record({
      portBitsPerSecond: fc.option(figure(1, 100, 1e9), { freq: 2 }),
      concurrentSessions: fc.option(figure(1, 100, 1e5), { freq: 2 }),
    }),
  )
  .map(([engines, ceilings]) =>
    sheetSchema.parse({ formatVersion: 1, kind: 'cost-sheet', vendor: 'A', model: 'B', ...engines, ceilings }),
  );

const profiles = fc
  .record({
    mixBy: fc.constantFrom('flows', 'bytes', 'packets'),
    classes: fc.array(
      fc.record({
        name: fc.constantFrom(...NAMES),
        transport: fc.constantFrom('tcp', 'udp', 'other'),
        share: int(1, 100),
        typed: fc.oneof(
          fc.record({ packetsPerFlow: int(1, 5000), packetBytes: int(64, 1518) }),
          fc.record({ flowBytes: int(1, 1e7), segmentBytes: fc.option(int(1, 1460)) }),
        ),
      }),
      { minLength: 1, maxLength: 6 },
    ),
  })
  .map((mix) => profileSchema.parse({ formatVersion: 1, kind: 'traffic-profile', name: 'Mix', ...mix }));

const ROUNDING = 1 + 1e-12;
const bits = (...args: Parameters<typeof predict>) => predict(...args).capacity.bitsPerSecond;

function costsOf(value: unknown): { value: number }[] {
  if (typeof value !== 'object' || value === null) return [];
  const isFigure = (candidate: object): candidate is { value: number } => 'value' in candidate;
  return isFigure(value) ? [value] : Object.values(value).flatMap(costsOf);
}

test('a dearer cost never raises capacity', () => {
  fc.assert(
    fc.property(sheets, profiles, fc.nat(), int(101, 400), (sheet, profile, pick, percent) => {
      const dearer = structuredClone(sheet);
      const costs = costsOf([dearer.firewall, dearer.ips]);
      costs[pick % costs.length]!.value *= percent / 100;
      expect(bits(dearer, profile)).toBeLessThanOrEqual(bits(sheet, profile) * ROUNDING);
    }),
  );
});

test('splitting a class in two changes nothing', () => {
  fc.assert(
    fc.property(sheets, profiles, fc.nat(), int(1, 99), (sheet, profile, pick, percent) => {
      const classes = profile.classes.flatMap((entry, index) =>
        index === pick % profile.classes.length
          ? [percent, 100 - percent].map((part) => ({ ...entry, share: (entry.share! * part) / 100 }))
          : [entry],
      );
      const [whole, split] = [predict(sheet, profile), predict(sheet, { ...profile, classes })];
      for (const field of ['packetsPerSecond', 'flowsPerSecond', 'bitsPerSecond'] as const) {
        expect(split.capacity[field] / whole.capacity[field]).toBeCloseTo(1, 9);
      }
      expect(split.warnings).toEqual(whole.warnings);
    }),
  );
});

test('a mix gives one capacity, whether stated by flows, bytes, packets or rates', () => {
  fc.assert(
    fc.property(sheets, profiles, fc.constantFrom('flows', 'bytes', 'packets', 'rate'), (sheet, profile, mixBy) => {
      expect(bits(sheet, profileSchema.parse(restateMix(profile, mixBy, 1e9))) / bits(sheet, profile)).toBeCloseTo(
        1,
        9,
      );
    }),
  );
});

test('more flood or more rules never raises capacity', () => {
  fc.assert(
    fc.property(sheets, profiles, int(0, 20_000), int(0, 20_000), (sheet, profile, some, more) => {
      for (const input of ['synFloodPerSecond', 'firewallRules']) {
        expect(bits(sheet, profile, { [input]: some + more })).toBeLessThanOrEqual(
          bits(sheet, profile, { [input]: some }) * ROUNDING,
        );
      }
    }),
  );
});

test('a prediction adds up, lies in its range, and reads without NaN', () => {
  fc.assert(
    fc.property(sheets, profiles, int(0, 20_000), (sheet, profile, synFloodPerSecond) => {
      const prediction = predictionSchema.parse(
        predict(sheet, profile, { synFloodPerSecond, demandBitsPerSecond: 1e8 }),
      );
      const { capacity, range, lineItems, classes } = prediction;
      expect(lineItems.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 9);
      expect(classes.reduce((sum, entry) => sum + entry.bitsPerSecond / 1e9, 0)).toBeCloseTo(
        capacity.bitsPerSecond / 1e9,
        6,
      );
      expect(range.lowBitsPerSecond).toBeLessThanOrEqual(capacity.bitsPerSecond);
      expect(range.highBitsPerSecond).toBeGreaterThanOrEqual(capacity.bitsPerSecond);
      expect(capacity.goodputBitsPerSecond).toBeLessThanOrEqual(capacity.bitsPerSecond);
      expect(JSON.stringify(buildReport({ sheet, profile, prediction }))).not.toMatch(/NaN|undefined|∞/);
    }),
  );
});
