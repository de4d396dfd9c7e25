import { expect, test } from 'vitest';
import { device, preset, profileOf } from '../../fixtures/testing/documents';
import { KNOWN, knownMicroseconds, labReport, labSheet } from '../../fixtures/testing/lab-reports';
import { reviewDocuments } from '../devices/read-sheets';
import { predict } from '../explain/predict';
import { validate } from '../questions/calibration';
import { readRuns } from './read-runs';

const pages = (protocol: string, kb: number) =>
  profileOf(
    'class,transport,flow_share,flow_bytes,segment_bytes',
    `${protocol === 'http' ? 'http_text' : 'tls'},tcp,1,${1000 * kb},1460`,
  );
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const only = (pattern: RegExp) => labReport({ keeps: (name) => pattern.test(name) });

/** Within this share either way, and the same each time. */
function noiseOf(share: number, seed: number) {
  let state = 7919 * seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return 1 + share * (2 * (state / 2_147_483_647) - 1);
  };
}

test('a left-out 16 kB object is predicted, as worked out by hand', () => {
  const sheet = labSheet(labReport({ keeps: (_, size) => size !== 16 }));
  // 11 segments make 22.5 packets. HTTP: 40 + 15 + 22.5 × 1.5 + 16 = 104.75 µs. HTTPS: 600 + 25 + 45 + 48 = 718 µs.
  expect(predict(sheet, pages('http', 16)).capacity.flowsPerSecond).toBeCloseTo(9546.5, -1);
  expect(predict(sheet, pages('https', 16)).capacity.flowsPerSecond).toBeCloseTo(1392.8, 0);
});

const DEVICES = {
  'packets and bytes': KNOWN,
  'bytes alone': {
    http: { connection: 20, transaction: 5, packet: 0, byte: 0.005 },
    https: { connection: 300, transaction: 10, packet: 0, byte: 0.012 },
  },
  'packets alone': {
    http: { connection: 10, transaction: 0, packet: 4, byte: 0 },
    https: { connection: 2000, transaction: 40, packet: 6, byte: 0 },
  },
};

test.for(Object.entries(DEVICES))('each left-out size is within 5% where the device pays for %s', ([name, costs]) => {
  // With noise, a few short packets cannot show that a device pays nothing for them.
  const noises = name === 'bytes alone' ? [0] : [0, 0.02];
  for (const [share, size] of noises.flatMap((own) => [1, 2, 4, 16, 64, 256].map((kb) => [own, kb]))) {
    const sheet = labSheet(labReport({ costs, keeps: (_, kb) => kb !== size, noise: noiseOf(share, size) }));
    for (const protocol of ['http', 'https'] as const) {
      const { flowsPerSecond } = predict(sheet, pages(protocol, size)).capacity;
      const error = (flowsPerSecond * knownMicroseconds(costs[protocol], size, 1)) / 1e6 - 1;
      expect(Math.abs(error), `${protocol} ${size} kB, noise ${share}`).toBeLessThan(0.05);
    }
    const { worstError } = validate(sheet, readRuns(labReport({ costs, keeps: (_, kb) => kb === size })));
    expect(worstError, `${size} kB, noise ${share}`).toBeLessThan(0.05);
  }
});

test('a preset, which counts its request as a packet, gets the result of its test back', () => {
  // 1 kB: 40 + 15 + 7.5 × 1.5 + 1 = 67.25 µs.
  for (const report of [labReport(), only(/connections/)]) {
    expect(predict(labSheet(report), preset('rfc9411-connections-1k')).capacity.flowsPerSecond).toBeCloseTo(14_870, -1);
  }
});

test('a whole report gives a firewall with what was on, and a cross-validated range', () => {
  const sheet = labSheet(labReport({ noise: noiseOf(0.03, 1) }), { features: ['ngfw'] });
  expect(sheet).toMatchObject({ features: ['firewall', 'ips', 'ngfw', 'tls'], accuracy: { runs: 18 }, warnings: [] });
  const scenario = { features: ['firewall', 'ngfw', 'tls'], demandBitsPerSecond: 1e8 } as const;
  const office = predict(sheet, preset('office'), { ...scenario, features: [...scenario.features] });
  expect(office).toMatchObject({ verdict: 'fits', isLowerBound: false, range: { basis: 'cross-validated' } });
  const untested = office.lineItems.filter(({ label }) => /^(dns|quic)/.test(label));
  expect(new Set(untested.map(({ origin }) => origin))).toEqual(new Set(['assumed']));
  expect(predict(sheet, preset('office'), { features: ['threat'], demandBitsPerSecond: 1e6 }).verdict).toBe('unknown');
});

test('without features it is a firewall alone, and says so', () => {
  expect(labSheet()).toMatchObject({ features: ['firewall', 'tls'], warnings: [{ code: 'features-assumed' }] });
});

test('HTTP alone lacks TLS, whatever is claimed', () => {
  const sheet = labSheet(only(/^http-/), { features: ['ips', 'tls', 'ipsec'] });
  expect(sheet.features).toEqual(['firewall', 'ips']);
  expect(codes(sheet)).toEqual(['features-untested', 'few-runs']);
  const asked = predict(sheet, preset('office'), { tlsShare: 0.5, demandBitsPerSecond: 1e6 });
  expect(asked).toMatchObject({ verdict: 'unknown', lacks: ['tls'] });
  expect(() => labSheet(only(/^http-/), { configuration: 'IPS + TLS' })).toThrow(/TLS decryption was on, but/);
  expect(codes(validate(sheet, readRuns(only(/^https/))))).toContain('missing-figure');
});

test('HTTPS alone gives a lower bound for what is not decrypted', () => {
  const sheet = labSheet(only(/^https/));
  expect(predict(sheet, pages('https', 16)).isLowerBound).toBe(false);
  const clear = predict(sheet, pages('http', 16), { demandBitsPerSecond: 1e9 });
  expect(clear).toMatchObject({ isLowerBound: true, verdict: 'unknown' });
  expect(clear.capacity.flowsPerSecond).toBeCloseTo(1392.8, 0);
});

test.for(['connections', 'throughput'])('the %s test alone is never too hopeful about the other', (name) => {
  const sheet = labSheet(only(new RegExp(name)));
  expect(codes(sheet)).toContain('partial-report');
  for (const { run, capacityError } of validate(sheet, readRuns(labReport())).runs) {
    expect(capacityError).toBeLessThan(0.001);
    expect(capacityError > -0.001).toBe(run.includes(name));
  }
});

test('results that do not determine the costs are refused, with what to add', () => {
  const oneSize = labReport({ keeps: (_, size) => size === 64 });
  expect(() => labSheet(oneSize)).toThrow(/HTTP results cannot tell .* a small and a large object/);
  const flat = 'test,object_kb,connections_per_s\nhttp-connections,1,5000\nhttp-connections,64,5100';
  expect(() => labSheet(flat)).toThrow(/larger objects take no longer/);
});

test('a fitted sheet is not doubted when it is read again', () => {
  for (const costs of Object.values(DEVICES)) {
    const sheet = labSheet(labReport({ costs, keeps: (name) => name.startsWith('http-') }));
    expect(reviewDocuments([sheet]).sheets[0].warnings).toEqual(sheet.warnings);
  }
});

test('any sheet can be held against a report', () => {
  // SyFi, for 1 kB: one first packet and 6.5 others.
  const { firewall } = device('sonicwall-e5500');
  const [first] = validate(device('sonicwall-e5500'), readRuns(only(/^http-/))).runs;
  const expected = firewall!.tcpFirstSeconds!.value + 6.5 * firewall!.tcpSubsequentSeconds!.value;
  expect(first.predictedSeconds).toBeCloseTo(expected, 12);
});
