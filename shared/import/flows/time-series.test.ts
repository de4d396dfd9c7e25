import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { device, sheetOf } from '../../../fixtures/testing/documents';
import { importBytes } from '../../../fixtures/testing/importing';
import { predict } from '../../explain/predict';
import { mixOf } from '../../traffic/mix';
import { profileSchema } from '../../traffic/profile';

const [HOUR, DAY] = [3600, 86_400];
const START = 1_767_225_600;

/** A UDP flow of so many packets of 1,000 bytes at layer 2. */
type Flow = { start: number; seconds: number; packets: number; port?: number };

const FIELDS =
  'ts id.orig_h id.orig_p id.resp_h id.resp_p proto duration orig_pkts orig_ip_bytes resp_pkts resp_ip_bytes';

function logOf(flows: Flow[]) {
  const rows = flows.map(({ start, seconds, packets, port = 9000 }, at) => {
    const client = `10.${(at >> 16) & 255}.${(at >> 8) & 255}.${at & 255}`;
    return [
      (START + start).toFixed(3),
      client,
      40_000,
      '192.0.2.1',
      port,
      'udp',
      seconds,
      packets,
      982 * packets,
      0,
      0,
    ];
  });
  const lines = ['#separator \\x09', '#path\tconn', `#fields\t${FIELDS.replaceAll(' ', '\t')}`];
  return importBytes([...lines, ...rows.map((row) => row.join('\t'))].join('\n'));
}

const times = (count: number, flow: (at: number) => Flow) => Array.from({ length: count }, (_, at) => flow(at));
const everyMinute = (seconds: number) => times(seconds / 60, (at) => ({ start: 60 * at, seconds: 0.5, packets: 2 }));
const burst = (start: number, count: number) =>
  times(count, (at) => ({ start: start + (0.9 * at) / count, seconds: 0.01, packets: 1, port: 53 }));
const byEnd = (flows: Flow[]) => flows.toSorted((a, b) => a.start + a.seconds - b.start - b.seconds);
const repeated = (flows: Flow[], period: number, count: number) =>
  Array.from({ length: count }, (_, at) => flows.map((flow) => ({ ...flow, start: flow.start + at * period }))).flat();

const firewall = (sessions: number, packets: number) =>
  sheetOf('vendor,model,udp_sessions_per_s,udp_packets_per_s', `Test,FW,${sessions},${packets}`);

test.for([1, 30, 365])('3 Gbit/s for a tenth of each hour is the 95th percentile of a log of %i days', async (days) => {
  const hour = [
    { start: 1000, seconds: 360, packets: 360 * 375_000 },
    ...times(4, (at) => ({ start: 900 * at, seconds: 1, packets: 2 })),
  ];
  const profile = profileSchema.parse(await logOf(byEnd(repeated(hour, HOUR, 24 * days))));
  const { peaks, verdict } = predict(firewall(10_000, 250_000), profile, { sizeFor: 'p95' });
  expect(peaks.p95).toMatchObject({
    bitsPerSecond: expect.closeTo(3e9, -4),
    utilisation: expect.closeTo(1.5, 3),
    intervalSeconds: 1,
  });
  expect(verdict).toBe('no');
});

test.for([HOUR, DAY, 30 * DAY])(
  'a burst of 20,000 sessions in one second is that in a log of %i s',
  async (seconds) => {
    const profile = await logOf(byEnd([...everyMinute(seconds), ...burst(seconds / 2 + 7, 20_000)]));
    const { peaks } = predict(device('fortinet-fortigate-one'), profile, { sizeFor: 'busiest' });
    expect(peaks.busiest).toMatchObject({
      newSessionsPerSecond: 20_000,
      intervalSeconds: 1,
      startSeconds: seconds / 2 + 7,
    });
  },
);

test.for([0, DAY / 2, DAY - 30])('a burst at %i s does not pass for the whole of a quiet day', async (start) => {
  const profile = await logOf(byEnd([...everyMinute(DAY), ...burst(start, 50_000)]));
  expect((8000 * (2 * 1440 + 50_000)) / mixOf(profile).bitsPerSecond / DAY).toBeCloseTo(1, 2);
});

test.for([
  ['after a day', DAY, DAY + 2 * HOUR],
  ['before a day', DAY, -2 * HOUR],
  ['after ten minutes', 600, 2 * HOUR],
] as const)('a burst beyond a gap %s of log is still its busiest second', async ([, seconds, start]) => {
  const usual = times(seconds / 10, (at) => ({ start: 10 * at, seconds: 0.5, packets: 2 }));
  const profile = profileSchema.parse(await logOf(byEnd([...usual, ...burst(start, 8000)])));
  const { utilisation, verdict } = predict(firewall(5000, 250_000), profile, { sizeFor: 'busiest' });
  expect([utilisation, verdict]).toEqual([expect.closeTo(1.6, 1), 'no']);
});

test('a flow that starts and ends within seconds has its full rate in a long log', async () => {
  const profile = await logOf(byEnd([...everyMinute(DAY), { start: 1030.5, seconds: 10, packets: 10_000 }]));
  expect(predict(firewall(1000, 1000), profile).peaks.busiest.packetsPerSecond).toBeCloseTo(1000);
});

/** The load of every second, worked out flow by flow. */
function trueLoads(flows: Flow[], sessionsPerSecond: number, packetsPerSecond: number): Float64Array {
  const loads = new Float64Array(Math.ceil(flows.reduce((end, flow) => Math.max(end, flow.start + flow.seconds), 0)));
  for (const { start, seconds, packets } of flows) {
    loads[Math.floor(start)] += 1 / sessionsPerSecond - 1 / packetsPerSecond;
    for (let at = Math.floor(start); at < start + seconds; at++) {
      loads[at] += ((Math.min(at + 1, start + seconds) - Math.max(at, start)) * packets) / seconds / packetsPerSecond;
    }
  }
  return loads.toSorted();
}

/** Three days with a daily rhythm, flows of all lengths, bursts, and a backup of nine hours. */
function busyDays(seed: number): Flow[] {
  const random = fc
    .sample(fc.noBias(fc.nat(1e6)), { seed, numRuns: 150_000 })
    .map((value) => (value + 0.5) / (1e6 + 1));
  const next = () => random.pop();
  const flows = times(40_000, () => {
    const phase = 3 * next();
    const seconds = Number((0.01 * 30_000 ** next()).toFixed(3));
    const start = Number((DAY * (phase + 0.1 * Math.sin(2 * Math.PI * phase))).toFixed(3));
    return { start, seconds, packets: Math.ceil(2 + (seconds * 20) / next() ** 0.5) };
  });
  const bursts = times(20, () => ({ start: Math.floor(3 * DAY * next()), seconds: 0, packets: 0 })).flatMap(
    ({ start }) => burst(start, Math.ceil(200 * next())),
  );
  return [...flows, ...bursts, { start: DAY, seconds: 9 * HOUR, packets: 9 * HOUR * 300 }];
}

test.for([
  ['as they ended', byEnd],
  ['newest first', (flows) => byEnd(flows).toReversed()],
  ['one firewall after the other', (flows) => [0, 1].flatMap((own) => byEnd(flows.filter((_, at) => at % 2 === own)))],
  ['in no order', (flows) => flows],
])('flows logged %s give the busiest second and the 95th percentile of all seconds', async ([, order]) => {
  const flows = busyDays(1);
  const profile = await logOf(order(flows));
  for (const [sessions, packets] of [
    [100, 1e6],
    [1000, 10_000],
    [5000, 5000],
  ]) {
    const loads = trueLoads(flows, sessions, packets);
    const { peaks } = predict(firewall(sessions, packets), profile);
    expect(Math.abs(peaks.p95.utilisation / loads[Math.ceil(0.95 * loads.length) - 1] - 1)).toBeLessThan(0.05);
    expect(Math.abs(peaks.busiest.utilisation / loads.at(-1) - 1)).toBeLessThan(0.05);
  }
});

/** Load that lasts for whole minutes, so that the 95th percentile of ten of them is on no edge, and one burst. */
const tenMinutes = fc.record({
  minutes: fc.array(fc.record({ flows: fc.integer({ min: 1, max: 4 }), rate: fc.integer({ min: 10, max: 1e5 }) }), {
    minLength: 10,
    maxLength: 10,
  }),
  burstAt: fc.nat(599),
  burstSize: fc.nat(100),
});

test('repeating a log leaves its peaks within 10%', async () => {
  const sheets = ['sonicwall-e5500', 'fortinet-fortigate-one', 'suricata-7.0.10'].map(device);
  await fc.assert(
    fc.asyncProperty(tenMinutes, fc.constantFrom(2, 6, 144, 1008), async ({ minutes, burstAt, burstSize }, count) => {
      const steady = minutes.flatMap(({ flows, rate }, at) =>
        times(flows, () => ({ start: 60 * at, seconds: 60, packets: 60 * rate })),
      );
      const once = [...steady, ...burst(burstAt, burstSize)];
      const [short, long] = [await logOf(byEnd(once)), await logOf(byEnd(repeated(once, 600, count)))];
      for (const sheet of sheets) {
        const [before, after] = [predict(sheet, short).peaks, predict(sheet, long).peaks];
        for (const moment of ['p95', 'busiest']) {
          expect(Math.abs(after[moment].utilisation / before[moment].utilisation - 1)).toBeLessThan(0.1);
        }
      }
    }),
    { numRuns: 16 },
  );
});
