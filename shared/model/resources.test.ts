import { expect, test } from 'vitest';
import { device, preset, profileOf, sheetOf } from '../../fixtures/testing/documents';
import { predict } from '../explain/predict';
import type { Sheet } from '../devices/sheet';
import type { LimitKind } from './resources';
import type { ScenarioInput } from './scenario';
import { bucketsOf, mixOf } from '../traffic/mix';
import { profileSchema, type Bucket } from '../traffic/profile';
import { TIMEOUTS } from '../traffic/timeouts';

const SESSIONS = 100_000;
const SHEET = {
  ...sheetOf('vendor,model,tcp_sessions_per_s,tcp_packets_per_s,concurrent_sessions', `A,B,1M,10M,${SESSIONS}`),
  timeouts: { ...TIMEOUTS.linux, tcpClosedSeconds: 5 },
};

function oneClass(transport: string, change: Partial<Bucket>) {
  const profile = profileOf(
    'class,transport,flow_share,packets_per_flow,packet_bytes,duration_s',
    `a,${transport},1,10,500,20`,
  );
  const only = profile.classes[0]!;
  return { ...profile, classes: [{ ...only, typed: null, buckets: [{ ...bucketsOf(only)[0]!, ...change }] }] };
}

const ended = (how: string) => ({ endings: { closed: 0, timedOut: 0, unanswered: 0, open: 0, [how]: 1 } });

test.for([
  ['a closed connection', 20 + 5, oneClass('tcp', ended('closed'))],
  ['one still open when the capture ended', 20 + 5, oneClass('tcp', ended('open'))],
  ['one seen to time out', 20 + 432_000, oneClass('tcp', ended('timedOut'))],
  ['an unanswered SYN', 20 + 120, oneClass('tcp', ended('unanswered'))],
  ['a short UDP flow', 1 + 30, oneClass('udp', { durationSeconds: 1 })],
  ['a UDP stream', 20 + 120, oneClass('udp', {})],
] as const)("by the device's own timeouts, %s is held for %i s", ([, seconds, traffic]) => {
  expect(SESSIONS / predict(SHEET, traffic).capacity.flowsPerSecond).toBeCloseTo(seconds);
});

test("a flood takes its rate times the device's own half-open timeout", () => {
  const { capacity } = predict(SHEET, oneClass('tcp', {}), { synFloodPerSecond: 500 });
  expect(capacity.flowsPerSecond).toBeCloseTo((SESSIONS - 500 * 120) / 25);
});

const HALF_TLS = profileOf('class,transport,byte_share,flow_bytes', 'tls,tcp,50%,64000', 'http_text,tcp,50%,64000');
const FORTIGATE = 'fortinet-fortigate-40f';

test('a decrypting configuration applies its rate to the TLS of the mix, or to a stated share', () => {
  const at = (tlsShare?: number) => predict(device(`${FORTIGATE}-tls`), HALF_TLS, { tlsShare });
  expect(at().limits).toContainEqual({ kind: 'tls', bitsPerSecond: expect.closeTo(620e6), origin: 'derived' });
  expect(at(1).capacity.bitsPerSecond / 310e6).toBeCloseTo(1, 1);
  expect(at(0.1).limitedBy).not.toBe('tls');
});

test('other configurations decrypt and tunnel nothing unless asked to', () => {
  const at = (scenario: object) => predict(device(FORTIGATE), HALF_TLS, scenario);
  expect(at({}).limits.map(({ kind }) => kind)).toEqual(['cpu', 'datasheet', 'session-table']);
  expect(at({ ipsecShare: 1 }).range.highBitsPerSecond).toBeCloseTo(4.4e9);
});

test('a share of a service that the sheet has no figure for never fits', () => {
  const at = (demandBitsPerSecond: number) =>
    predict(device('sonicwall-e5500'), HALF_TLS, { tlsShare: 0.5, demandBitsPerSecond });
  expect(at(1e6)).toMatchObject({ verdict: 'unknown', isUpperBound: true, warnings: [{ code: 'missing-figure' }] });
  expect(at(100e9).verdict).toBe('no');
});

test("one flow gets one core's share of a firewall, which is unknown without the core count", () => {
  const rates = 'vendor,model,tcp_sessions_per_s,tcp_packets_per_s,cores,single_flow_mbps';
  const flows = profileOf(
    'class,transport,flow_share,packets_per_flow,packet_bytes',
    'a,tcp,9,10,100',
    'b,tcp,1,500,1000',
  );
  const of = (cells: string) => predict(sheetOf(rates, `A,B,1000,400000,${cells}`), flows).singleFlow;
  expect(of('4,')).toEqual({ bitsPerSecond: expect.closeTo(100_000 * 8000), origin: 'derived' });
  expect(of('4,650')).toEqual({ bitsPerSecond: 650e6, origin: 'measured' });
  expect(of(',')).toBeNull();
  expect(predict(device(`${FORTIGATE}-ips`), flows).singleFlow).toBeNull();
});

test("one flow gets all of an IPS's one instance", () => {
  const { singleFlow, capacity } = predict(device('snort-2.9.1'), preset('wikipedia-1'));
  expect(singleFlow?.bitsPerSecond).toBeCloseTo(capacity.bitsPerSecond);
});

/** Ten seconds in which nothing changes, at 1,000 flows a second of each class. */
function steadyRecording() {
  const typed = profileOf(
    'class,transport,flows_per_s,flow_bytes,duration_s',
    'tls,tcp,1000,300000,5',
    'http_text,tcp,1000,200000,5',
    'dns,udp,1000,200,1',
  );
  const startSeconds = [...Array(10).keys()];
  const classes = mixOf(typed).classes.map(({ definition: { name, transport }, perFlow }) => ({
    name,
    transport,
    workPerSecond: Object.fromEntries(
      Object.entries(perFlow).map(([field, value]) => [field, startSeconds.map(() => 1000 * value)]),
    ),
  }));
  return profileSchema.parse({
    ...typed,
    timeSeries: { origin: 'measured', intervalSeconds: 1, startSeconds, classes },
  });
}

const FAST = 'vendor,model,tcp_sessions_per_s,tcp_packets_per_s';
const BINDING: Partial<Record<LimitKind, [Sheet, ScenarioInput]>> = {
  cpu: [device('suricata-7.0.10'), { depthBytes: 50_000, instances: 2, bypass: [{ class: 'tls', share: 0.5 }] }],
  ports: [sheetOf(`${FAST},port_mbps`, 'A,B,1M,10M,1000'), {}],
  tls: [device(FORTIGATE), { tlsShare: 1 }],
  ipsec: [device(FORTIGATE), { ipsecShare: 1 }],
  datasheet: [device(`${FORTIGATE}-ips`), {}],
  'session-table': [SHEET, {}],
};

test.for(Object.entries(BINDING))(
  'every second of a steady recording is as full as its mix, where %s binds',
  ([kind, [sheet, scenario]]) => {
    const { limitedBy, utilisation, peaks } = predict(sheet, steadyRecording(), {
      ...scenario,
      synFloodPerSecond: 100,
    });
    expect(limitedBy).toBe(kind);
    expect(peaks?.utilisations).toEqual(Array(10).fill(expect.closeTo(utilisation!, 9)));
  },
);
