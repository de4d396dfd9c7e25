import * as fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { calibrate, validate } from '../questions/calibration';
import { readRuns } from './read-runs';
import { testPlan } from './test-plan';

const calibrated = (...lines: string[]) => calibrate(readRuns(lines.join('\n')), { vendor: 'A', model: 'B' });
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const near = (value: number, digits = 3) => ({
  value: expect.toSatisfy((found) => Math.abs(found / value - 1) < 10 ** -digits, `near ${value}`),
});

/** A test plan, filled in by a device that takes `secondsOf` its rows. */
function filledPlan(engine, secondsOf, packetsOf): string {
  const rows = Papa.parse<Record<string, string | number>>(testPlan(engine), {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
  }).data;
  return Papa.unparse(
    rows.map((row) => {
      const run = rows.filter((other) => other.run === row.run);
      const packets = run.reduce((sum, part) => sum + packetsOf(part), 0);
      return { ...row, loss_free_packets_per_s: (packets / secondsOf(run)).toFixed(5) };
    }),
  );
}

const FIREWALL = 'run,tcp_first,tcp_subsequent,udp_first,udp_subsequent';
const IPS = 'run,class,flows,control_packets,data_packets,payload_bytes';

describe('a firewall', () => {
  test('four runs give plain SyFi, with an assumed range', () => {
    const { sheet } = calibrated(
      `${FIREWALL},loss_free_packets_per_s`,
      'a,1,0,0,0,30000',
      'b,0,1,0,0,277500',
      'c,0,0,1,0,90000',
      'd,0,0,0,1,326000',
    );
    expect(sheet).toMatchObject({
      accuracy: null,
      firewall: {
        tcpFirstSeconds: near(1 / 30_000, 9),
        tcpSubsequentSeconds: near(1 / 277_500, 9),
        udpFirstSeconds: near(1 / 90_000, 9),
        udpSubsequentSeconds: near(1 / 326_000, 9),
        perRuleSeconds: null,
      },
    });
    expect(codes(sheet)).toEqual(['few-runs']);
  });

  test('any known costs come back from the test plan', () => {
    const micro = fc.integer({ min: 1, max: 90 }).map((value) => value * 1e-6);
    fc.assert(
      fc.property(micro, micro, micro, micro, micro, (tcpFirst, tcpLater, udpFirst, udpLater, perThousand) => {
        const plan = filledPlan(
          'firewall',
          ([row]) =>
            row.tcp_first * tcpFirst +
            row.tcp_subsequent * tcpLater +
            row.udp_first * udpFirst +
            row.udp_subsequent * udpLater +
            ((row.tcp_first + row.udp_first) * row.rules * perThousand) / 1000,
          (row) => row.tcp_first + row.tcp_subsequent + row.udp_first + row.udp_subsequent,
        );
        expect(calibrated(plan).sheet).toMatchObject({
          accuracy: { basis: 'loss-free-rate' },
          firewall: {
            tcpFirstSeconds: near(tcpFirst),
            tcpSubsequentSeconds: near(tcpLater),
            udpFirstSeconds: near(udpFirst),
            udpSubsequentSeconds: near(udpLater),
            perRuleSeconds: near(perThousand / 1000),
          },
        });
      }),
      { numRuns: 30 },
    );
  });

  test('a ramp counts its last step before any loss', () => {
    const ramp = [`${FIREWALL},offered_packets_per_s,loss`, 'b,0,1,0,0,200000,0', 'b,0,1,0,0,210000,1%'];
    const steps = ['5000,0', '6000,0', '7000,0.1%', '8000,0'].map((step) => `a,1,0,0,0,${step}`);
    expect(calibrated(...ramp, ...steps).sheet.firewall).toMatchObject({
      tcpFirstSeconds: near(1 / 6000, 9),
      tcpSubsequentSeconds: near(1 / 200_000, 9),
    });
    expect(() => calibrated(...ramp, ...steps.slice(0, 2))).toThrow('never lost a packet');
    expect(() => calibrated(...ramp, steps[2]!)).toThrow('at its first step');
  });

  test('costs that always come together are refused, with the run to add', () => {
    expect(() => calibrated(`${FIREWALL},cpu_seconds`, 'a,10,90,0,0,1', 'b,20,180,0,0,2')).toThrow(
      /cannot tell .* apart .* Add a run of TCP with a few long flows alone/,
    );
  });

  test('one rule count throughout stays in the session costs, with a warning', () => {
    const { sheet } = calibrated(`${FIREWALL},rules,cpu_seconds`, 'a,100,0,0,0,500,1', 'b,0,1000,0,0,500,1');
    expect(sheet.firewall).toMatchObject({ tcpFirstSeconds: near(0.01), perRuleSeconds: null });
    expect(codes(sheet)).toContain('inseparable-costs');
  });
});

describe('an IPS', () => {
  const packets = (row) => row.control_packets + row.data_packets;
  const dearness = { http_text: 4, tls: 1, dns: 3, udp_bulk: 2 };
  const plain = (row) => (row.control_packets * 1e-6 + row.data_packets * 5e-6) * dearness[row.class];
  const total = (values) => values.reduce((sum, value) => sum + value, 0);

  test('runs that PreNIPS explains get no further term', () => {
    const { sheet } = calibrated(filledPlan('ips', (run) => total(run.map(plain)), packets));
    expect(sheet).toMatchObject({ publishedFit: null, ips: { mixFactor: null } });
    expect(sheet.ips!.classes[0]).toMatchObject({
      controlSeconds: near(4e-6),
      dataSeconds: near(20e-6),
      perFlowSeconds: null,
      perByteSeconds: null,
    });
  });

  test('known costs of flows, bytes, a depth and mixing come back', () => {
    const early = (row) => row.payload_bytes * Math.min(1, (1048576 * row.flows) / row.payload_bytes);
    const own = (row) =>
      plain(row) + row.flows * 40e-6 + row.payload_bytes * 2e-9 + (row.class === 'tls' ? early(row) * 6e-9 : 0);
    const mixed = (run) => {
      const times = run.map(own);
      return total(times) * (1 + 0.3 * (1 - total(times.map((time) => (time / total(times)) ** 2))));
    };
    const plan = filledPlan('ips', mixed, packets);
    const { sheet } = calibrated(plan);
    const tls = sheet.ips!.classes.find(({ name }) => name === 'tls')!;
    expect(sheet.ips!.mixFactor).toMatchObject(near(0.3));
    expect(tls).toMatchObject({
      controlSeconds: near(1e-6),
      dataSeconds: near(5e-6),
      perFlowSeconds: near(40e-6),
      perByteSeconds: near(2e-9),
    });
    expect(tls.depthSteps.find(({ depthBytes }) => depthBytes === 1048576)!.perByteSeconds).toMatchObject(near(6e-9));
    expect(validate(sheet, readRuns(plan)).worstError).toBeLessThan(0.001);
  });

  test("the three timers give the dissertation's costs and rFac", () => {
    const { sheet } = calibrated(
      `${IPS},control_seconds,data_seconds,reassembly_seconds`,
      'page,http_text,3000,96000,96000,134766000,0.3552,6.45504,3.4857216',
    );
    expect(sheet.ips).toMatchObject({
      timed: 'detection',
      classes: [{ controlSeconds: near(3.7e-6, 9), dataSeconds: near(67.24e-6, 9), rFac: near(0.54, 9) }],
    });
  });

  test('a class is never priced at nothing', () => {
    // Run c is run a and some DNS besides, in less time.
    const tls = ['a,tls,10,100,1000,900000,1', 'b,tls,100,1000,1000,900000,1.5', 'c,tls,10,100,1000,900000,0.95'];
    expect(() => calibrated(`${IPS},cpu_seconds`, ...tls, 'c,dns,1000,0,2000,200000,0.95')).toThrow('make dns free');
  });

  test('one shape of flow cannot part control from data packets', () => {
    expect(() => calibrated(`${IPS},cpu_seconds`, 'a,tls,10,100,200,9000,1', 'b,tls,20,200,400,18000,2')).toThrow(
      'Add a run of tls alone with much shorter or longer flows',
    );
  });
});

test.for([
  [[`${FIREWALL},cpu_seconds`, 'a,1,0,0,0,0'], 'Must be above 0'],
  [[`${FIREWALL},cpu_seconds`, 'a,-1,5,0,0,1'], 'Must not be negative'],
  [[`${FIREWALL},cpu_seconds`, 'a,1,0,0,0,1', 'a,0,1,0,0,1'], 'used twice'],
  [[`${IPS},cpu_seconds`, 'a,tls,1,6,2,900,1', 'a,dns,1,0,2,90,2'], 'Differs from another row'],
  [[`${FIREWALL},cpu_seconds,loss_free_packets_per_s`, 'a,1,0,0,0,1,', 'b,0,1,0,0,,5'], 'fit them apart'],
  [[testPlan('ips')], 'No run has a measurement yet'],
] as const)('bad runs are refused: %#', ([lines, message]) => {
  expect(() => calibrated(...lines)).toThrow(message);
});
