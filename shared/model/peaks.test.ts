import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { connection, pcap, type FrameSpec } from '../../fixtures/testing/captures';
import { device, ipsOf, preset, sheetOf } from '../../fixtures/testing/documents';
import { codesOf, importBytes, totalWork } from '../../fixtures/testing/importing';
import { needReference } from '../../fixtures/testing/needs';
import { FLOWS, WRITERS } from '../../fixtures/testing/summaries';
import { predict } from '../explain/predict';
import { summarise } from '../explain/summary';
import { questionSettingsSchema } from '../plans/plan';
import { chainOf } from '../questions/chain/chain';
import { sizeCluster } from '../questions/cluster/cluster';
import { sensorCapacity } from '../questions/sensor/capacity';
import { whatIf } from '../questions/what-if/what-if';
import { profileSchema } from '../traffic/profile';
import { scenarioSchema } from './scenario';

const times = (count: number, spec: (at: number) => FrameSpec) => Array.from({ length: count }, (_, at) => spec(at));

/** One connection that sends a packet every second, 100 large ones in second 10, and 50 SYNs to others in second 20. */
function recording(seconds = 100): Buffer {
  const frames = [
    { seconds: 0, flags: 'S' },
    { seconds: 0, flags: 'SA', reply: true },
    ...times(seconds, (at) => ({ seconds: at + 1, payload: 42 })),
    ...times(100, () => ({ seconds: 10.5, payload: 1442, reply: true })),
    ...times(50, (at) => ({ seconds: 20.5, flags: 'S', client: at + 1 })),
  ];
  return pcap(frames.toSorted((a, b) => a.seconds! - b.seconds!));
}

/** 1 ms for a session, and 10 µs for any other packet. */
const firewall = (more = '', value = '') =>
  sheetOf(`vendor,model,tcp_sessions_per_s,tcp_packets_per_s${more}`, `Test,FW,1000,100000${value}`);

test('the busiest second is the one that costs the device most', async () => {
  const profile = await importBytes(recording());
  expect(predict(firewall(), profile).peaks).toMatchObject({
    busiest: {
      startSeconds: 20,
      bitsPerSecond: 8 * (50 * 64 + 100),
      newSessionsPerSecond: 50,
      openSessions: 51,
      utilisation: expect.closeTo(0.05001, 9),
    },
    p95: { startSeconds: null },
    mean: { utilisation: expect.closeTo((51 * 1e-3 + 201 * 1e-5) / 100, 9) },
  });
  expect(predict(ipsOf('other,1,50,0'), profile).peaks?.busiest).toMatchObject({
    startSeconds: 10,
    utilisation: expect.closeTo(101 * 50e-6, 9),
  });
  expect(predict(firewall(',port_mbps', ',2'), profile).peaks?.busiest).toMatchObject({
    startSeconds: 10,
    utilisation: expect.closeTo((8 * (100 * 1520 + 120)) / 2e6, 9),
  });
});

test('sizing for it takes its mix and its rate, and a stated demand scales the recording', async () => {
  const profile = await importBytes(recording());
  const sized = predict(firewall(), profile, { sizeFor: 'busiest' });
  expect(sized).toMatchObject({
    demand: { bitsPerSecond: 26_400, from: 'traffic' },
    verdict: 'fits',
    utilisation: expect.closeTo(0.05001, 9),
  });
  expect(sized.capacity.packetsPerSecond).toBeCloseTo(51 / 0.05001);
  // The highest bit rate is second 10's, of 150,100 bytes.
  const grown = predict(firewall(), profile, { sizeFor: 'busiest', demandBitsPerSecond: 30 * 8 * 150_100 });
  expect(grown).toMatchObject({ verdict: 'no', utilisation: expect.closeTo(1.5003, 6), peaks: { scale: 30 } });
  expect(codesOf(predict(firewall(), profile, { sizeFor: 'mean', demandBitsPerSecond: 1e6 }))).toContain(
    'peak-overload',
  );
});

test('a peak rate alone scales the recording up, never down, and warns of an overload that the mean mix hides', async () => {
  const profile = await importBytes(recording());
  const at = (scale: number) => predict(firewall(), profile, { demandBitsPerSecond: scale * 8 * 150_100 });
  expect(at(21).peaks).toMatchObject({ scale: 21, busiest: { utilisation: expect.closeTo(1.05021, 6) } });
  expect(at(21).demand?.bitsPerSecond).toBe(21 * 8 * 150_100);
  expect(at(21).warnings[0]).toMatchObject({ code: 'peak-overload', message: expect.stringContaining('105%') });
  expect(codesOf(at(19))).not.toContain('peak-overload');
  expect(at(0.5).peaks?.scale).toBe(1);
});

test('the 95th percentile leaves out the busiest twentieth', async () => {
  const frames = times(100, (second) => ({ seconds: second })).flatMap((spec) => times(spec.seconds! + 1, () => spec));
  const { peaks } = predict(firewall(), await importBytes(pcap(frames)));
  expect([peaks?.p95.packetsPerSecond, peaks?.busiest.packetsPerSecond]).toEqual([95, 100]);
});

test('a burst fills the session table by the sessions that it leaves, not as if it went on', async () => {
  const sized = predict(firewall(',concurrent_sessions', ',100'), await importBytes(recording()), {
    sizeFor: 'busiest',
  });
  expect(sized).toMatchObject({ limitedBy: 'session-table', utilisation: expect.closeTo(0.51, 9) });
});

test.for([3000, 40_000])('a recording of %i s keeps a bounded series, and its busiest moment', async (seconds) => {
  const profile = profileSchema.parse(await importBytes(recording(seconds)));
  expect(profile.timeSeries!.startSeconds.length).toBeLessThanOrEqual(1024);
  expect(predict(firewall(), profile).peaks?.busiest).toMatchObject({
    startSeconds: 20,
    intervalSeconds: 1,
    newSessionsPerSecond: 50,
  });
  expect(predict(ipsOf('other,1,50,0'), profile).peaks?.busiest.startSeconds).toBe(10);
});

test("a summary's flows are spread over their lives", async () => {
  const profile = await importBytes(WRITERS['zeek.log'](FLOWS));
  expect(profile.timeSeries?.classes[0]?.workPerSecond.frameBytes.slice(0, 3)).toEqual([15_360, 15_360, 0]);
  expect(codesOf(predict(firewall(), profile, { sizeFor: 'busiest' }))).toContain('smoothed-peaks');
});

test('traffic without a recording has no peaks to size for', () => {
  expect(predict(firewall(), preset('tp1')).peaks).toBeNull();
  expect(() => predict(firewall(), preset('tp1'), { sizeFor: 'p95' })).toThrow('no record of its load over time');
});

const flows = fc.array(
  fc.record({
    seconds: fc.nat(2000).map((tenths) => tenths / 10),
    serverPort: fc.constantFrom(53, 80, 443, 9000),
    protocol: fc.constantFrom('tcp', 'udp'),
    payload: fc.nat(3000),
  }),
  { minLength: 1, maxLength: 20 },
);

test('the series holds all of the work, and each moment predicts the utilisation that ranked it', async () => {
  const sheets = [
    device('sonicwall-e5500'),
    device('snort-2.9.1'),
    device('nftables-1.0.6'),
    device('suricata-7.0.10'),
    device('juniper-srx300-ips'),
    firewall(',port_mbps,concurrent_sessions', ',1,20'),
  ];
  await fc.assert(
    fc.asyncProperty(flows, fc.constantFrom(...sheets), async (specs, sheet) => {
      const frames = specs.flatMap(({ payload, ...spec }, client) =>
        connection(
          { ...spec, client },
          { payload: client % 3 ? 'GET / HTTP/1.1' : 'EHLO mail' },
          { payload, reply: true },
        ),
      );
      const profile = profileSchema.parse(
        await importBytes(pcap([...frames, { seconds: 203, flags: 'S', client: 99 }])),
      );
      for (const [field, total] of Object.entries(totalWork(profile))) {
        const column = profile.timeSeries!.classes.flatMap(({ workPerSecond }): number[] =>
          Reflect.get(workPerSecond, field),
        );
        expect(column.reduce((sum, value) => sum + value)).toBeCloseTo(total, 3);
      }
      const [mean, p95, busiest] = (['mean', 'p95', 'busiest'] as const).map((sizeFor) => {
        const { utilisation, peaks } = predict(sheet, profile, { sizeFor, synFloodPerSecond: 0.1, firewallRules: 100 });
        expect(utilisation! / peaks![sizeFor].utilisation!).toBeCloseTo(1, 6);
        return peaks![sizeFor].utilisation!;
      });
      expect(mean! <= p95! && p95! <= busiest!).toBe(true);
    }),
  );
});

const SEVERITY = ['fits', 'marginal', 'unknown', 'no'];

test('with a typed peak, choosing a moment is never milder than choosing none, in any question', async () => {
  const profiles = [await importBytes(recording()), await importBytes(WRITERS['zeek.log'](FLOWS))];
  const ids = [
    'fortinet-fortigate-60f',
    'fortinet-fortigate-60f-ips',
    'sonicwall-e5500',
    'suricata-7.0.10',
    'snort-2.9.1',
  ];
  const asked = fc.record({
    traffic: fc.constantFrom(...profiles),
    device: fc.constantFrom(...ids.map(device)),
    power: fc.double({ min: 6.5, max: 9.7, noNaN: true }),
    sizeFor: fc.constantFrom('mean', 'p95', 'busiest'),
  });
  fc.assert(
    fc.property(asked, ({ traffic, device: sheet, power, sizeFor }) => {
      const answers = (moment) => {
        const subject = {
          device: sheet,
          traffic,
          scenario: scenarioSchema.parse({ demandBitsPerSecond: 10 ** power, sizeFor: moment }),
        };
        const {
          chain,
          whatIf: ha,
          cluster,
          sensor,
        } = questionSettingsSchema.parse({
          chain: { otherDevice: device('nftables-1.0.6'), deviceShare: 0.5 },
          whatIf: { haMode: 'active-active', haMembers: 4, sweeps: [] },
          sensor: { headerRules: 100 },
        });
        const verdicts = [
          predict(sheet, traffic, subject.scenario),
          chainOf(subject, chain),
          whatIf(subject, ha).memberDown,
        ];
        return [
          ...verdicts.map(({ verdict }) => SEVERITY.indexOf(verdict)),
          sizeCluster(subject, cluster).sensors ?? Infinity,
          Number(sensorCapacity(subject, sensor).verdict !== 'fits'),
        ];
      };
      const none = answers(null);
      expect(answers(sizeFor).map((own, at) => own >= none[at])).toEqual(none.map(() => true));
    }),
    { numRuns: 40 },
  );
});

test('the verdict names the typed peak, whether that or the moment is the harder', async (context) => {
  const reasonOf = (...inputs) => summarise(predict(...inputs)).verdict;
  const exported = await importBytes(readFileSync(needReference(context, 'corpus/summaries/example.nfdump.csv')));
  expect(
    reasonOf(device('fortinet-fortigate-60f'), exported, { demandBitsPerSecond: 2e9, sizeFor: 'busiest' }),
  ).toMatchObject({
    code: 'no',
    reason: expect.stringMatching(
      /^The demand of 2 Gbit\/s on the whole mix is harder than the recording's busiest moment/,
    ),
  });
  const scaled = { demandBitsPerSecond: 30 * 8 * 150_100, sizeFor: 'busiest' };
  expect(reasonOf(firewall(), await importBytes(recording()), scaled).reason).toMatch(
    /^Scaled to the demand of 36 Mbit\/s, the recording's busiest moment, at 792 kbit\/s, takes 150%/,
  );
});

test('a profile that keeps only averages fits at its 95th percentile only if its busiest second does', async () => {
  const { timeSeries, ...profile } = await importBytes(recording(3000));
  const averaged = { ...profile, timeSeries: { ...timeSeries, sample: null } };
  const at = (sessions: number) =>
    predict(sheetOf('vendor,model,tcp_sessions_per_s,tcp_packets_per_s', `A,B,${sessions},100000`), averaged, {
      sizeFor: 'p95',
    });
  expect(at(1000).verdict).toBe('fits');
  expect(at(40).verdict).toBe('unknown');
  expect(codesOf(at(40))).toContain('averaged-peaks');
});
