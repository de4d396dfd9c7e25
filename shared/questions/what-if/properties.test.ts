import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { browsing, pcap } from '../../../fixtures/testing/captures';
import { SOME_DEVICES } from '../../../fixtures/testing/documents';
import { importBytes } from '../../../fixtures/testing/importing';
import { PRESETS } from '../../catalogue/presets';
import { answerExport } from '../../explain/export';
import { predict } from '../../explain/predict';
import { documentText } from '../../explain/terminal';
import { assess, estimateOrNull } from '../../model/assess';
import { scenarioSchema } from '../../model/scenario';
import { mixOf, packetsOf, type Mix } from '../../traffic/mix';
import { profileSchema } from '../../traffic/profile';
import { INPUT_NAMES } from '../choices';
import { whatIfAnswer } from './answer';
import { floodSurvivedOf } from './survived';
import { flowBytesOf, frameBytesSpan, meanFrameBytesOf, withFlowBytes, withFrameBytes } from './reshape';
import { sweepSettingsSchema, whatIfSchema, whatIfSettingsSchema } from './schema';
import { sweepOf } from './sweep';
import { variantOf } from './variant';

/** Through the schema, which refuses flows that could not exist. */
function asProfile(mix: Mix) {
  const classes = mix.classes.map(({ definition: { name, transport }, flowShare, buckets }) => ({
    name,
    transport,
    share: flowShare,
    buckets,
  }));
  return profileSchema.parse({ formatVersion: 1, kind: 'traffic-profile', name: 'Reshaped', classes });
}

const PROFILES = [...PRESETS.map(({ document }) => document), await importBytes(pcap(browsing()))];
const SHEETS = SOME_DEVICES.map(({ document }) => document).filter((sheet) => estimateOrNull(sheet, PROFILES[0]!));
const [sheets, profiles] = [fc.constantFrom(...SHEETS), fc.constantFrom(...PROFILES)];
const fractions = fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100);

test('more flood or more rules never raises capacity, on any device and preset', { timeout: 120_000 }, () => {
  const rises = SHEETS.flatMap((device) =>
    PROFILES.flatMap((traffic) => {
      const base = variantOf(assess(device, traffic, scenarioSchema.parse({})));
      return ['syn-flood', 'rules'].flatMap((input) => {
        const points = sweepOf(base, sweepSettingsSchema.parse({ input })).result?.points ?? [];
        const bits = points.map(({ capacity }) => capacity.bitsPerSecond);
        const isRising = bits.some((value, at) => !(value <= (bits[at - 1] ?? Infinity) * (1 + 1e-12)));
        return isRising ? [[device.model, device.configuration, traffic.name, input]] : [];
      });
    }),
  );
  expect(SHEETS.length).toBeGreaterThan(20);
  expect(rises).toEqual([]);
});

test('the demand fits at the flood survived, and not at one SYN a second more', () => {
  fc.assert(
    fc.property(sheets, profiles, fractions, fc.nat(5000), (device, traffic, load, firewallRules) => {
      const demandBitsPerSecond = 1.0001 * load * predict(device, traffic, { firewallRules }).capacity.bitsPerSecond;
      const present = assess(device, traffic, scenarioSchema.parse({ firewallRules, demandBitsPerSecond }));
      const { synsPerSecond, lowSynsPerSecond: low } = floodSurvivedOf(present, variantOf(present)).result!;
      const under = (synFloodPerSecond: number) => predict(device, traffic, { firewallRules, synFloodPerSecond });
      expect(under(synsPerSecond).capacity.bitsPerSecond).toBeGreaterThanOrEqual(demandBitsPerSecond);
      expect(under(synsPerSecond + 1).capacity.bitsPerSecond).toBeLessThan(demandBitsPerSecond);
      if (low === null) return;
      expect(low).toBeLessThanOrEqual(synsPerSecond);
      expect(under(low).range.lowBitsPerSecond).toBeGreaterThanOrEqual(low > 0 ? demandBitsPerSecond : 0);
    }),
  );
});

test('a reshaped mix has the size asked for, in frames that a link can carry', () => {
  fc.assert(
    fc.property(profiles, fractions, (profile, way) => {
      const mix = mixOf(profile);
      fc.pre(flowBytesOf(mix) > 0);
      const [min, max] = frameBytesSpan(mix, 1500);
      const [frameBytes, flowBytes] = [min + way * (max - min), 10 ** (1 + 8 * way)];
      const [recut, resized] = [withFrameBytes(mix, frameBytes, 1500), withFlowBytes(mix, flowBytes)];
      expect(meanFrameBytesOf(recut)).toBeCloseTo(frameBytes, 6);
      expect(flowBytesOf(recut) / flowBytesOf(mix)).toBeCloseTo(1, 9);
      expect(flowBytesOf(resized) / flowBytes).toBeCloseTo(1, 9);
      for (const changed of [recut, resized]) {
        const { perFlow, classes } = mixOf(asProfile(changed));
        expect(perFlow.firstPackets).toBeCloseTo(mixOf(profile).perFlow.firstPackets, 9);
        const frames = classes.flatMap(({ buckets }) => buckets.map((each) => each.frameBytes / packetsOf(each)));
        expect(Math.min(...frames)).toBeGreaterThan(63.999);
        expect(Math.max(...frames)).toBeLessThan(1518.001);
      }
    }),
  );
});

test('reshaping to the present size changes no prediction', () => {
  fc.assert(
    fc.property(sheets, profiles, (sheet, profile) => {
      const mix = mixOf(profile);
      fc.pre(flowBytesOf(mix) > 0);
      const bitsOf = (changed?: Mix) => predict(sheet, changed ? asProfile(changed) : profile).capacity.bitsPerSecond;
      expect(bitsOf(withFlowBytes(mix, flowBytesOf(mix))) / bitsOf()).toBeCloseTo(1, 9);
      expect(bitsOf(withFrameBytes(mix, meanFrameBytesOf(mix), 1500)) / bitsOf()).toBeCloseTo(1, 9);
    }),
  );
});

test('every sweep matches its schema and reads without NaN', () => {
  const settings = whatIfSettingsSchema.parse({ sweeps: INPUT_NAMES.map((input) => ({ input })) });
  const scenarios = fc.record({
    demandBitsPerSecond: fc.constantFrom(null, 1, 1e8, 1e12),
    synFloodPerSecond: fc.constantFrom(null, 100, 1e12),
    tlsShare: fc.constantFrom(null, 1),
  });
  fc.assert(
    fc.property(sheets, profiles, scenarios, (device, traffic, asked) => {
      const subject = { device, traffic, scenario: scenarioSchema.parse(asked) };
      const answer = whatIfAnswer(subject, settings);
      expect(whatIfSchema.safeParse(answer.result).error).toBeUndefined();
      expect(documentText(answerExport(answer, subject).document())).not.toMatch(/NaN|Infinity|undefined/);
    }),
    { numRuns: 40 },
  );
});
