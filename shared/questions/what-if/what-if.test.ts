import { describe, expect, test } from 'vitest';
import type { z } from 'zod';
import { pcap, type FrameSpec } from '../../../fixtures/testing/captures';
import { device, preset, profileOf, sheetOf } from '../../../fixtures/testing/documents';
import { codesOf, importBytes } from '../../../fixtures/testing/importing';
import type { Sheet } from '../../devices/sheet';
import { predict } from '../../explain/predict';
import { scenarioSchema, type ScenarioInput } from '../../model/scenario';
import { mixOf } from '../../traffic/mix';
import { REFERENCE_TRAFFIC, type Profile } from '../../traffic/profile';
import { INPUT_NAMES } from '../choices';
import { floodHeadline, limitsText, rulesHeadline } from './answer';
import { whatIfCsv } from './csv';
import { withFlowBytes, withFrameBytes } from './reshape';
import { whatIfSettingsSchema, type Sweep } from './schema';
import { whatIf } from './what-if';

type Settings = z.input<typeof whatIfSettingsSchema>;

const ask = (sheet: Sheet, traffic: Profile, scenario: ScenarioInput = {}, settings: Settings = {}) =>
  whatIf({ device: sheet, traffic, scenario: scenarioSchema.parse(scenario) }, whatIfSettingsSchema.parse(settings));
const at = ({ points }: Sweep, value: number) => points.find((point) => point.value === value)!;

/** 100 µs for a session, and 10 µs for any other packet. */
const firewall = (columns = '', values = '') =>
  sheetOf(`vendor,model,tcp_sessions_per_s,tcp_packets_per_s${columns}`, `Test,FW,10000,100000${values}`);
const withTable = (sessions: number) => firewall(',concurrent_sessions', `,${sessions}`);
const mix = (...rows: string[]) =>
  profileOf('class,transport,flow_share,packets_per_flow,packet_bytes,duration_s', ...rows);
/** A flow costs 200 µs, has 44,000 bits, and holds a session for 30 s. So 5,000 flows/s, or 220 Mbit/s, fit. */
const FLOWS = mix('web,tcp,1,11,500,20');
/** 1,000 flows a second. */
const DEMAND = { demandBitsPerSecond: 44e6 };

describe('a sweep', () => {
  test.for([
    ['sonicwall-e5500', 190_768.1],
    ['fortinet-fortigate-one', 61_774.3],
  ] as const)("of the flood passes through the paper's figure for %s", ([id, packetsPerSecond]) => {
    const sheet = { ...device(id), ceilings: firewall().ceilings };
    const [sweep] = ask(sheet, preset('tp1'), {}, { sweeps: [{ input: 'syn-flood', to: 20_000 }] }).sweeps;
    expect(at(sweep!, 10_000).capacity.bitsPerSecond / (8 * 384)).toBeCloseTo(packetsPerSecond, 1);
  });

  test('ends where the flood leaves nothing, and names each limit on the way', () => {
    const [sweep] = ask(withTable(240_000), FLOWS).sweeps;
    expect(sweep!.points.at(-1)).toMatchObject({ value: 4000, capacity: { bitsPerSecond: 0 } });
    // 5,000 - R / 2 meets 8,000 - 2 R at 2,000.
    expect(limitsText(sweep!)).toBe(
      'Limited by: Processing (CPU) from 0/s to 2,000/s; Session table from 2,400/s to 4,000/s.',
    );
  });

  test("of a class's share is by bits, and works from 0", () => {
    const traffic = mix('web,tcp,1,11,500,20', 'probe,tcp,0,1,100,0');
    const [sweep] = ask(firewall(), traffic, {}, { sweeps: [{ input: 'class-share', className: 'Probe' }] }).sweeps;
    expect(at(sweep!, 0.5).capacity.bitsPerSecond / 1e6).toBeCloseTo(1 / (0.5 / 220 + 0.5 / 8));
    expect(at(sweep!, 1).capacity.bitsPerSecond).toBeCloseTo(8e6);
  });

  test.for(['tls', 'ipsec'] as const)('of the %s share adds its time to the processor', (kind) => {
    const sheet = firewall();
    sheet.ceilings[`${kind}BitsPerSecond`] = { value: 50e6, origin: 'measured', note: null };
    const [sweep] = ask(sheet, REFERENCE_TRAFFIC, {}, { sweeps: [{ input: `${kind}-share` }] }).sweeps;
    const [none, half, all] = [0, 0.5, 1].map((share) => at(sweep!, share).capacity.bitsPerSecond);
    expect(all).toBeCloseTo(50e6, -1);
    expect(half).toBeCloseTo(2 / (1 / none + 1 / 50e6), -1);
  });

  test('of a timeout gives the sessions held as well as the capacity', () => {
    const scenario = { ...DEMAND, synFloodPerSecond: 100 };
    const [sweep] = ask(withTable(246_000), FLOWS, scenario, { sweeps: [{ input: 'tcp-closed-timeout' }] }).sweeps;
    expect(at(sweep!, 100)).toMatchObject({
      sessionsHeld: expect.closeTo(1000 * 120 + 100 * 60),
      capacity: { bitsPerSecond: expect.closeTo(2000 * 44_000) },
      limitedBy: 'session-table',
    });
  });

  test('says why an input does not apply, and where a range was cut', () => {
    const sweeps: Settings['sweeps'] = [{ input: 'rules' }, { input: 'packet-size', to: 9000 }];
    const result = ask(device('snort-2.9.1'), preset('wikipedia-1'), {}, { sweeps });
    expect(result.sweeps.map(({ input }) => input)).toEqual(['packet-size']);
    expect(codesOf(result).slice(0, 2)).toEqual(['no-sweep', 'sweep-cut']);
    expect(result.unavailable.map(({ input }) => input)).toEqual(
      INPUT_NAMES.filter((input) => !['syn-flood', 'flow-size', 'packet-size'].includes(input)),
    );
  });
});

describe('a reshaped flow', () => {
  const page = profileOf('class,transport,flow_share,flow_bytes,segment_bytes', 'http_text,tcp,1,10000,1000');

  test('ten times as large still opens and closes once', () => {
    expect(withFlowBytes(mixOf(page), 100_000).perFlow).toMatchObject({
      firstPackets: 1,
      dataPackets: 100,
      controlPackets: 6 + 50,
      frameBytes: 100_000 + 156 * 70,
    });
  });

  test('in packets of half the size carries the same payload', () => {
    expect(withFrameBytes(mixOf(page), 70 + 10_000 / 36, 1500).perFlow).toMatchObject({
      payloadBytes: 10_000,
      dataPackets: expect.closeTo(20),
      controlPackets: expect.closeTo(6 + 10),
    });
  });
});

test("a class's share can be swept where another class has all of the traffic", () => {
  const traffic = mix('web,tcp,1,11,500,20', 'dns,udp,0,2,100,1');
  const { sweeps, unavailable } = ask(firewall(), traffic, {}, { sweeps: [{ input: 'class-share' }] });
  expect(sweeps).toMatchObject([{ className: 'dns', presentValue: 0 }]);
  expect(unavailable.map(({ input }) => input)).not.toContain('class-share');
});

describe('the flood survived', () => {
  test('is (1 - utilisation) / C_1, with three quarters of the speed at the low end', () => {
    expect(ask(withTable(1e9), FLOWS, { demandBitsPerSecond: 44.011e6 }).floodSurvived).toMatchObject({
      synsPerSecond: Math.floor((1 - 0.20005) * 10_000),
      lowSynsPerSecond: Math.floor((0.75 - 0.20005) * 10_000),
      limitedBy: 'cpu',
      isUpperBound: false,
    });
  });

  test('is what the table has left over the half-open timeout', () => {
    expect(ask(withTable(90_030), FLOWS, DEMAND).floodSurvived).toMatchObject({
      synsPerSecond: 1000,
      lowSynsPerSecond: 1000,
      limitedBy: 'session-table',
      sessionsHeld: expect.closeTo(90_000),
    });
  });

  test('is what the ports have left in the smallest frames', () => {
    expect(ask(firewall(',port_mbps', ',47'), FLOWS, DEMAND).floodSurvived).toMatchObject({
      synsPerSecond: Math.floor((47e6 - 1000 * 11 * 520 * 8) / (84 * 8)),
      limitedBy: 'ports',
    });
  });

  test('is an upper bound without the size of the table', () => {
    const result = ask(firewall(), FLOWS, { demandBitsPerSecond: 44.011e6 });
    expect(floodHeadline(result).figure).toBe('At most 7,999 SYNs/s');
    expect(result.warnings[0]?.message).toContain('at least 509,948 sessions');
  });

  test("doubts a datasheet's session rate at the low end", () => {
    const sheet = sheetOf('vendor,model,new_sessions_per_s,fw_large_packet_mbps', 'A,B,10000,5000');
    // 1,000.5 SYNs a second are the demand.
    expect(ask(sheet, mix('probe,tcp,1,1,64,0'), { demandBitsPerSecond: 1000.5 * 512 }).floodSurvived).toMatchObject({
      synsPerSecond: 8999,
      lowSynsPerSecond: Math.floor(0.5 * 10_000 - 1000.5),
    });
  });

  test('is none for a demand that does not fit, and unknown without a demand', () => {
    expect(floodHeadline(ask(firewall(), FLOWS, { demandBitsPerSecond: 221e6 })).figure).toBe('None');
    expect(ask(firewall(), FLOWS).floodSurvived).toBeNull();
  });
});

describe('one member down', () => {
  const down = (settings: Settings, scenario: ScenarioInput, sheet = firewall()) =>
    ask(sheet, FLOWS, scenario, settings).memberDown;
  const four = { haMembers: 4, haMode: 'active-active' } as const;

  test.for([
    [2, 'active-passive', 220, 'no'],
    [2, 'active-active', 220, 'no'],
    [4, 'active-passive', 220, 'no'],
    [4, 'active-active', 660, 'fits'],
  ] as const)('of %i, %s, leaves %i Mbit/s', ([haMembers, haMode, megabits, verdict]) => {
    expect(down({ haMembers, haMode }, { demandBitsPerSecond: 300e6 })).toMatchObject({
      capacity: { bitsPerSecond: expect.closeTo(megabits * 1e6) },
      verdict,
    });
  });

  test('shares out a flood, but not the session table', () => {
    expect(down(four, { synFloodPerSecond: 15_000 }).capacity.bitsPerSecond).toBeCloseTo(330e6);
    expect(down(four, { synFloodPerSecond: 500 }, withTable(90_000)).capacity.bitsPerSecond).toBeCloseTo(88e6);
  });

  test('does not plainly fit on perfect balance alone', () => {
    expect(down(four, { demandBitsPerSecond: 450e6 })).toMatchObject({
      utilisation: expect.closeTo(450 / 660),
      verdict: 'marginal',
    });
  });
});

test('the ranking doubles or halves each input, and tries those that are unset', () => {
  const { ranking } = ask(firewall(), mix('stream,udp,1,11,546,20'));
  expect(ranking.map(({ input, changedValue, capacityChange }) => [input, changedValue, capacityChange])).toEqual([
    ['syn-flood', 10_000, -1],
    // 5,500 bytes in packets of 227: 24.2 of them.
    ['packet-size', 273, expect.closeTo(((5500 / 227) * 273) / (90 + 55_000 / 227) / (6006 / 200) - 1, 6)],
    ['flow-size', 2750, expect.closeTo(0.5 / (145 / 200) - 1, 6)],
    ['rules', 500, expect.closeTo(200 / (100 / 0.85 + 100) - 1, 6)],
  ]);
});

test("the ranking doubles a class's traffic, not its share", () => {
  const { ranking } = ask(firewall(), mix('web,tcp,1,11,500,20', 'probe,tcp,55,1,100,0'));
  expect(ranking.find(({ className }) => className === 'probe')).toMatchObject({
    presentValue: expect.closeTo(1 / 2),
    changedValue: expect.closeTo(2 / 3),
  });
});

describe.for([null, 'mean', 'p95', 'busiest'] as const)('a recording sized for %s', (sizeFor) => {
  const times = (count: number, spec: (at: number) => FrameSpec) => Array.from({ length: count }, (_, n) => spec(n));
  const frames = [
    { seconds: 0, flags: 'S' },
    { seconds: 0, flags: 'SA', reply: true },
    ...times(30, (second) => ({ seconds: second + 1, payload: 42 })),
    ...times(100, () => ({ seconds: 10.5, payload: 1442, reply: true })),
    ...times(50, (client) => ({ seconds: 20.5, flags: 'S', client: client + 1 })),
    ...times(20, (client) => ({ seconds: 20.6, flags: 'SA', reply: true, client: client + 1 })),
  ].toSorted((a, b) => a.seconds! - b.seconds!);

  test.for([2000, 1e7])('gives the main prediction at each present value, with %i sessions', async (sessions) => {
    const [sheet, traffic] = [withTable(sessions), await importBytes(pcap(frames))];
    const scenario = { sizeFor, demandBitsPerSecond: 1e5, synFloodPerSecond: 5 };
    const { capacity, utilisation, limitedBy } = predict(sheet, traffic, scenario);
    const result = ask(sheet, traffic, scenario, { sweeps: INPUT_NAMES.map((input) => ({ input })) });
    const outlooks = [result.memberDown, ...result.sweeps.map((sweep) => at(sweep, sweep.presentValue))];
    expect(outlooks.length).toBeGreaterThan(5);
    for (const outlook of outlooks) {
      expect(outlook.capacity.bitsPerSecond / capacity.bitsPerSecond).toBeCloseTo(1, 9);
      expect(outlook).toMatchObject({ limitedBy, utilisation: expect.closeTo(utilisation!, 9) });
    }
    const { synsPerSecond } = result.floodSurvived!;
    const fits = (synFloodPerSecond: number) =>
      (predict(sheet, traffic, { ...scenario, synFloodPerSecond }).utilisation ?? Infinity) <= 1;
    expect([fits(synsPerSecond), fits(synsPerSecond + 1)]).toEqual([true, false]);
  });
});

describe('the rules survived', () => {
  test("follow the paper's points where the sheet has none", () => {
    // 2,000 flows a second leave 400 µs for a first packet, 4 times its cost: 500 + 4,500 × (4 − 1/0.85) / (5 − 1/0.85).
    const result = ask(firewall(), FLOWS, { demandBitsPerSecond: 88e6 });
    expect(result.rulesSurvived).toMatchObject({
      rules: 3823,
      lowRules: 2351,
      origin: 'assumed',
      isExtrapolated: false,
    });
    expect(rulesHeadline(result)?.figure).toBe('3,823 rules');
    expect(whatIfCsv(result).rows).toContainEqual(
      expect.objectContaining({ record: 'rules-survived', item: 'estimate', firewall_rules: 3823 }),
    );
  });

  test.for(['sonicwall-e5500', 'nftables-1.0.6', 'fortinet-fortigate-60f-threat'])(
    'are the last that %s carries',
    (id) => {
      const scenario = { demandBitsPerSecond: 1e8, synFloodPerSecond: 1000 };
      const { rules } = ask(device(id), preset('office'), scenario).rulesSurvived!;
      const carries = (firewallRules: number) =>
        predict(device(id), preset('office'), { ...scenario, firewallRules }).utilisation! <= 1;
      expect([carries(rules), carries(rules + 1)]).toEqual([true, false]);
    },
  );

  test('are none on an overloaded device, and absent without a demand or a firewall', () => {
    expect(rulesHeadline(ask(firewall(), FLOWS, { demandBitsPerSecond: 221e6 }))?.figure).toBe('None');
    expect([ask(firewall(), FLOWS).rulesSurvived, ask(device('snort-2.9.1'), FLOWS, DEMAND).rulesSurvived]).toEqual([
      null,
      null,
    ]);
  });
});
