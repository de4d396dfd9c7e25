/** Reads each verdict as a person would, and holds its words to the figures printed in it and beside it. */
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ONE_GIGABIT } from '../../fixtures/testing/clusters';
import { device, ipsOf, preset, profileOf, sheetOf } from '../../fixtures/testing/documents';
import { importBytes } from '../../fixtures/testing/importing';
import { FLOWS, WRITERS } from '../../fixtures/testing/summaries';
import { CATALOGUE } from '../catalogue/devices';
import { PRESETS } from '../catalogue/presets';
import type { Sheet } from '../devices/sheet';
import type { Block, BlockOf, Headline } from '../explain/blocks';
import { predict } from '../explain/predict';
import { summarise } from '../explain/summary';
import { scenarioSchema, type ScenarioInput } from '../model/scenario';
import type { Profile } from '../traffic/profile';
import { chainAnswer } from './chain/answer';
import { chainSettingsSchema } from './chain/schema';
import { clusterAnswer } from './cluster/answer';
import { clusterSettingsSchema } from './cluster/schema';
import { sensorAnswer } from './sensor/answer';
import { platformIdSchema, sensorSettingsSchema } from './sensor/schema';
import { gainOf, outcomeOf, tuningAnswer } from './tuning/answer';
import { whatIfAnswer } from './what-if/answer';
import { whatIfSettingsSchema } from './what-if/schema';

const subjectOf = (sheet: Sheet, traffic: Profile, scenario: ScenarioInput) => ({
  device: sheet,
  traffic,
  scenario: scenarioSchema.parse(scenario),
});
const verdictIn = (blocks: Block[]) => blocks.find((block) => block.type === 'verdict')!;
const headlinesIn = (blocks: Block[]) => blocks.find((block) => block.type === 'headlines')!.headlines;

/** The first figure that follows these words, with any prefix of its unit multiplied in. NaN if there is none. */
function after(words: string, text: string): number {
  const [, digits = 'NaN', prefix = ''] =
    new RegExp(`(?:${words}) (?:under )?([\\d,]+(?:\\.\\d+)?)(?: ([kMGT])bit)?`).exec(text) ?? [];
  return Number(digits.replaceAll(',', '')) * 1000 ** ' kMGT'.indexOf(prefix || ' ');
}

/** The text that gives a headline's low end: the figure where that is a span, with its unit spelt out, or else the remark. */
function rangeIn({ figure, remark }: Headline): string {
  return figure.includes(' to ') ? `from ${figure.replace(/^([\d.,]+) to \S+/, '$1')}` : remark;
}

/** The claims of a verdict's reason that its own figures deny. `range` is the text that gives the low end. */
function falseClaims({ code, reason }: Pick<BlockOf<'verdict'>, 'code' | 'reason'>, range = ''): string[] {
  const [load, target] = [after('takes|runs at', reason), after('target of', reason)];
  const [demand, low] = [after('demand of', reason), after('Likely|from|down to|range is|Range:', range)];
  const denials: [claim: RegExp, isDenied: boolean][] = [
    [/is above the target/, load <= target],
    [/(is|,) within the target/, load > target],
    [/stays within the target/, load <= target],
    [/stays within the low end/, load > target],
    [/does better than predicted|even the high end|other limits too|estimate's own error/, load <= 100],
    [/above the low end/, demand <= low],
    [/below the low end/, demand >= low],
  ];
  const hasShortfall = /above|only if|overload|No number of sensors/.test(reason);
  return [
    ...denials.flatMap(([claim, isDenied]) =>
      isDenied && claim.test(reason) ? `${claim.source} in: ${reason} ${range}` : [],
    ),
    ...((code === 'fits' && hasShortfall) || (code === 'marginal' && !hasShortfall) ? [`${code}: ${reason}`] : []),
  ];
}

const SHEETS = CATALOGUE.map(({ document }) => document);
const MEASURED = SHEETS.filter(({ evidence }) => evidence !== 'datasheet');
const sheets = fc.oneof(fc.constantFrom(...SHEETS), fc.constantFrom(...MEASURED));
const mixes = fc.constantFrom(...PRESETS.map(({ document }) => document));
const targets = fc.constantFrom(0.3, 0.7, 0.7555, 0.9, 1);
/** On a threshold, or mostly so close to it that three digits would hide the difference. */
const nudges = fc.constantFrom(1, 1 + 4e-16, 1 - 1e-7, 1 + 1e-7, 0.9998, 1.0002, 0.997, 1.003, 0.6, 0.93, 1.3, 10);

/** A question whose demand lies at one of the thresholds of its verdict. */
const questions = (devices = sheets) =>
  fc
    .tuple(devices, mixes, targets, fc.nat(3), nudges, fc.constantFrom([], [], [], ['ips' as const]))
    .map(([sheet, traffic, targetUtilisation, at, nudge, features]) => {
      const { capacity, range } = predict(sheet, traffic, { features });
      const { bitsPerSecond } = capacity;
      const thresholds = [
        targetUtilisation * bitsPerSecond,
        range.lowBitsPerSecond,
        bitsPerSecond,
        range.highBitsPerSecond,
      ];
      return subjectOf(sheet, traffic, { targetUtilisation, features, demandBitsPerSecond: nudge * thresholds[at]! });
    });

test('a prediction', () => {
  fc.assert(
    fc.property(questions(), ({ device: sheet, traffic, scenario }) => {
      const { verdict, headlines } = summarise(predict(sheet, traffic, scenario));
      expect(falseClaims(verdict!, rangeIn(headlines[0]))).toEqual([]);
    }),
    { numRuns: 600 },
  );
});

test('a load just over the target does not read as the target', () => {
  const [sheet, traffic] = [device('sonicwall-e5500'), preset('tp1')];
  expect(summarise(predict(sheet, traffic, { demandBitsPerSecond: 615.5e6 })).verdict?.reason).toBe(
    'The demand of 616 Mbit/s takes 70.02% of the capacity. That is above the target of 70%.',
  );
});

test('an HA group', () => {
  fc.assert(
    fc.property(questions(), fc.integer({ min: 2, max: 4 }), (question, haMembers) => {
      const demandBitsPerSecond = (haMembers - 1) * question.scenario.demandBitsPerSecond!;
      const subject = { ...question, scenario: { ...question.scenario, demandBitsPerSecond } };
      const { blocks } = whatIfAnswer(
        subject,
        whatIfSettingsSchema.parse({ sweeps: [], haMembers, haMode: 'active-active' }),
      );
      expect(falseClaims(verdictIn(blocks), rangeIn(headlinesIn(blocks).at(-1)!))).toEqual([]);
    }),
    { numRuns: 100 },
  );
});

test('an HA group that meets both conditions says why it is marginal', () => {
  const subject = subjectOf(device('sonicwall-e5500'), preset('tp1'), { demandBitsPerSecond: 1.15e9 });
  const { blocks } = whatIfAnswer(subject, whatIfSettingsSchema.parse({ haMembers: 3, haMode: 'active-active' }));
  expect(verdictIn(blocks)).toMatchObject({
    code: 'marginal',
    reason: expect.stringMatching(/takes 65.4%.* the busiest may take 15% more/),
  });
});

test('a chain', () => {
  fc.assert(
    fc.property(questions(), sheets, fc.constantFrom(1, 0.25, 0.01), (subject, otherDevice, otherDeviceShare) => {
      const { blocks, result } = chainAnswer(subject, chainSettingsSchema.parse({ otherDevice, otherDeviceShare }));
      const verdict = verdictIn(blocks);
      const { columns, rows } = blocks.find((block) => block.type === 'table')!.table;
      const names = columns.slice(1).map(({ heading }) => heading);
      // Each box's load stands before its own name, and the first box that is named has the chain's verdict.
      const loads = [
        ...verdict.reason.matchAll(
          /takes (under )?([\d,.]+)% of the (?:capacity|hopeful estimate|\w+ bound) of (.+?)\.(?: [A-Z]|$)/g,
        ),
      ];
      const named = loads.map(([, , , name]) => names.indexOf(name!));
      expect(named.toSorted((a, b) => a - b)).toEqual([0, 1]);
      for (const [at, [, under, percent]] of loads.entries()) {
        const real = 100 * result.stages[named[at]!]!.utilisation!;
        expect((under ? Math.max(0.1, real) : real) / Number(percent!.replaceAll(',', ''))).toBeCloseTo(1, 2);
      }
      expect(result.stages[named[0]!]!.verdict).toBe(verdict.code);
      expect(falseClaims(verdict)).toEqual([]);
      expect(rows.find(([label]) => label === 'Utilisation')![1 + named[0]!]).toMatch(
        loads[0]![1] ? '%' : `${loads[0]![2]}%`,
      );
    }),
    { numRuns: 200 },
  );
});

test('a chain whose fullest box is not the one that fails gives each its own load', () => {
  const mix = profileOf('class,transport,flow_share,packets_per_flow,packet_bytes', 'http_text,tcp,1,100,1250');
  const wall = sheetOf('vendor,model,tcp_sessions_per_s,tcp_packets_per_s', 'Test,Wall,100000,100000');
  const settings = chainSettingsSchema.parse({ otherDevice: ipsOf('smtp,25,25,0') });
  expect(verdictIn(chainAnswer(subjectOf(wall, mix, { demandBitsPerSecond: 1.2e9 }), settings).blocks).reason).toBe(
    'The demand of 1.2 Gbit/s takes 120% of the capacity of Test Wall. That is above even the high end of the range. ' +
      'The same demand takes 300% of the lower bound of Test IPS.',
  );
});

test('a verdict says so where it leaves out a recorded overload', async () => {
  const download = { ...FLOWS[1]!, packets: [0, 100_000], ipBytes: [0, 1e8], seconds: 100 } satisfies (typeof FLOWS)[0];
  const queries = Array.from({ length: 200 }, (_, at) => ({ ...FLOWS[0]!, clientPort: 1024 + at, start: 50 }));
  const traffic = await importBytes(WRITERS['zeek.log']([...queries, download]));
  const wall = sheetOf('vendor,model,tcp_sessions_per_s,tcp_packets_per_s', 'Test,Wall,100,100000');
  const subject = subjectOf(wall, traffic, { demandBitsPerSecond: 8e6 });
  const verdicts = [
    summarise(predict(wall, traffic, subject.scenario)).verdict,
    verdictIn(chainAnswer(subject, chainSettingsSchema.parse({ otherDevice: wall })).blocks),
    verdictIn(whatIfAnswer(subject, whatIfSettingsSchema.parse({ sweeps: [] })).blocks),
    verdictIn(clusterAnswer(subject, clusterSettingsSchema.parse({})).blocks),
  ];
  for (const verdict of verdicts) expect(verdict?.reason).toContain('busiest moment overloads it');
  const sized = summarise(predict(wall, traffic, { sizeFor: 'busiest' })).verdict;
  expect(sized).toMatchObject({ code: 'no', reason: expect.not.stringContaining('leaves that out') });
});

test("an IPS's remedies", () => {
  const inspecting = fc.constantFrom(...MEASURED.filter(({ ips }) => ips), device('fortinet-fortigate-60f-ips'));
  fc.assert(
    fc.property(questions(inspecting), (subject) => {
      const { result } = tuningAnswer(subject);
      for (const remedy of result.remedies.filter(({ outlook }) => outlook)) {
        const reason = gainOf(remedy, result);
        expect(falseClaims({ code: remedy.outlook!.verdict!, reason })).toEqual([]);
        expect(outcomeOf(remedy) === 'Not enough alone' && reason.includes('cannot settle')).toBe(false);
      }
    }),
    { numRuns: 40 },
  );
});

test('a cluster with one heavy flow', () => {
  fc.assert(
    fc.property(targets, fc.nat(2), nudges, fc.boolean(), (targetUtilisation, at, nudge, coverLowEnd) => {
      // Flows of 8 Gbit, one at a time, on a sensor of 1 Gbit/s.
      const rate = 1e9 * nudge * [targetUtilisation, 0.6, 1][at]!;
      const mix = profileOf(
        'class,transport,flow_share,packets_per_flow,packet_bytes,duration_s',
        `udp_bulk,udp,1,1000000,1000,${8e9 / rate}`,
      );
      const subject = subjectOf(ONE_GIGABIT, mix, { targetUtilisation, demandBitsPerSecond: rate });
      const { blocks } = clusterAnswer(subject, clusterSettingsSchema.parse({ coverLowEnd }));
      expect(falseClaims(verdictIn(blocks))).toEqual([]);
    }),
  );
});

test('a sensor is said to keep up only where its load is within its time', () => {
  const counts = fc.oneof(fc.nat(30), fc.nat(1500));
  const demands = fc.constantFrom(1e6, 2e7, 6e7, 9e7, 1e9);
  fc.assert(
    fc.property(mixes, fc.constantFrom(...platformIdSchema.options), counts, counts, demands, (...given) => {
      const [traffic, platform, headerRules, payloadRules, demandBitsPerSecond] = given;
      const settings = sensorSettingsSchema.parse({ platform, headerRules, payloadRules });
      const { blocks, result } = sensorAnswer(
        { traffic, scenario: scenarioSchema.parse({ demandBitsPerSecond }) },
        settings,
      );
      const keepsUp = /(would|should) keep up/.test(JSON.stringify(blocks));
      expect(keepsUp && !(result.utilisation !== null && result.utilisation < 1.000001)).toBe(false);
      const { reason } = verdictIn(blocks);
      expect(reason.includes('hopeful end is more') && after('takes', reason) <= 100).toBe(false);
    }),
    { numRuns: 400 },
  );
});
