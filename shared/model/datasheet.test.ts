import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hiddenTrials, knownTrials, misses, reasonForMiss, ROWS } from '../../fixtures/testing/datasheet-trials';
import { device, preset, profileOf, sheetOf, sheetsOf } from '../../fixtures/testing/documents';
import { quantile } from '../base/statistics';
import { CATALOGUE } from '../catalogue/devices';
import { PRESETS } from '../catalogue/presets';
import { pickSheet } from '../devices/pick-sheet';
import type { Sheet } from '../devices/sheet';
import { predict } from '../explain/predict';
import { compare } from '../library';
import { nameWithStanding } from '../questions/compare/tables';
import RATIOS from './datasheet-ratios.json';
import { countsAtLayer1 } from './datasheet-tests';
import { ratiosAmong } from './missing-figures';

const SHEETS = CATALOGUE.map(({ document }) => document);
const DERIVED = SHEETS.filter(({ evidence }) => evidence === 'datasheet');

const udp = (frameBytes: number, packets = 1e6) =>
  profileOf('class,transport,flow_share,packets_per_flow,packet_bytes', `udp_bulk,udp,1,${packets},${frameBytes}`);
const pages = (name = 'http_text', bytes = 64_000) =>
  profileOf('class,transport,flow_share,flow_bytes,segment_bytes', `${name},tcp,1,${bytes},1460`);
const OFFICE = profileOf(
  'class,transport,flow_share,flow_bytes,duration_s',
  'tls,tcp,50%,80000,20',
  'quic,udp,15%,200000,30',
  'dns,udp,35%,150,0.05',
);

const megabits = (...inputs: Parameters<typeof predict>) => predict(...inputs).capacity.bitsPerSecond / 1e6;

test('every figure of the catalogue comes back within 3% on its own test traffic, unless its datasheet shows why not', () => {
  const trials = ROWS.flatMap((row) => knownTrials(row, RATIOS));
  const missed = misses(trials);
  expect(missed.filter((trial) => !reasonForMiss(trial)).map(({ row, field }) => `${row.model} ${field}`)).toEqual([]);
  expect(missed.length).toBeLessThan(0.03 * trials.length);
});

test.for([
  ['fortinet-fortigate-60f', udp(1518), {}, 10_000],
  ['fortinet-fortigate-60f', udp(64), {}, (6000 * 64) / 84],
  ['fortinet-fortigate-60f', udp(512), { ipsecShare: 1 }, 6500],
  ['fortinet-fortigate-60f-threat', pages(), {}, 700],
  ['fortinet-fortigate-60f-tls', pages('tls'), {}, 630],
  ['juniper-srx300', preset('imix'), {}, 600],
  ['palo-alto-networks-pa-440', pages(), {}, 2400],
  ['sophos-xgs-88', pages('http_text', 512_000), {}, 9900],
  ['watchguard-firebox-t25-w', preset('imix'), { ipsecShare: 1 }, 300],
])('%s gives a figure back on a typed mix (%#)', ([id, traffic, scenario, figure]) => {
  expect(megabits(device(id), traffic, scenario) / figure).toBeCloseTo(1, 1.5);
});

test('the stored ratios are those of the catalogue: `npm run accuracy` writes them', () => {
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(7)) : value);
  expect(RATIOS).toEqual(JSON.parse(JSON.stringify(ratiosAmong(ROWS), rounded)));
});

test('IPsec on IMIX is predicted within 30% in the median, for a vendor that is left out', () => {
  const rows = ROWS.filter(({ datasheet }) => datasheet.ipsecImixBitsPerSecond);
  for (const vendor of ['Juniper', 'Netgate', 'WatchGuard']) {
    const ratios = ratiosAmong(ROWS.filter((row) => row.vendor !== vendor));
    const trials = rows.filter((row) => row.vendor === vendor).flatMap((row) => hiddenTrials(row, ratios));
    const errors = trials.flatMap(({ field, outcome }) =>
      field === 'ipsecImixBitsPerSecond' ? Math.abs(outcome.estimate - 1) : [],
    );
    expect(quantile(errors, 0.5)).toBeLessThan(0.3);
  }
});

describe('with a firewall of 5,000, IPS of 1,000, threat protection of 600, TLS of 310 and IPsec of 2,000 Mbit/s', () => {
  const columns =
    'vendor,model,new_sessions_per_s,fw_large_packet_mbps,fw_64_mbps,ips_mbps,threat_mbps,tls_mbps,ipsec_mbps';
  const sheets = sheetsOf(columns, 'A,B,100000,5000,5000,1000,600,310,2000');
  const on = (configuration: string, traffic, scenario = {}) =>
    megabits(pickSheet(sheets, { configuration }), traffic, scenario);

  test('services share the processor', () => {
    expect(on('threat', pages(), { tlsShare: 0.5 })).toBeCloseTo(359.8, 1);
    expect(on('ips', pages(), { tlsShare: 1 })).toBeCloseTo(310);
    expect(on('threat', pages(), { tlsShare: 0.5, ipsecShare: 0.25 })).toBeCloseTo(
      1 / (1 / 600 + 0.5 * (1 / 310 - 1 / 1000) + 0.25 * (1 / 2000 - 1 / 5000)),
    );
    expect(on('firewall', pages(), { ipsecShare: 0.5 })).toBeCloseTo(1 / (0.5 / 5000 + 0.5 / 2000));
  });

  test('the lowest of the separate ceilings is the high end, and the line items add up', () => {
    const { range, lineItems, secondsPerFlow } = predict(
      pickSheet(sheets, { configuration: 'threat' }),
      pages('tls', 1e7),
      { tlsShare: 0.6 },
    );
    expect(range.highBitsPerSecond / 1e6).toBeCloseTo(310 / 0.6);
    expect(lineItems.reduce((total, item) => total + item.secondsPerFlow, 0) / secondsPerFlow).toBeCloseTo(1, 9);
  });

  test('inspection costs 25% for each flow, 60% for each packet and 15% for each byte, whatever the class', () => {
    // The reference flow has 44 data and 28 control packets, in 64,000 + 72 × 70 bytes.
    const flowSeconds = (8 * 69_040) / 600e6;
    const packetSeconds = (0.6 * flowSeconds) / 72 + (18 * 0.15 * flowSeconds) / 64_000;
    expect(on('threat', udp(64, 1e9))).toBeCloseTo((8 * 64) / packetSeconds / 1e6);
    // A page of 1,000 bytes is one data packet and 6.5 others.
    const pageSeconds = flowSeconds * (0.25 + (0.6 * 7.5) / 72 + (0.15 * 1000) / 64_000);
    for (const name of ['http_text', 'tls', 'smb']) {
      expect(on('threat', pages(name, 1000))).toBeCloseTo((8 * (1000 + 7.5 * 70)) / pageSeconds / 1e6);
    }
  });

  test('it says why an estimate differs from the figure', () => {
    const reasonOn = (traffic, scenario = {}) =>
      predict(pickSheet(sheets, { configuration: 'threat' }), traffic, scenario).datasheet.reason;
    expect(reasonOn(pages())).toMatch(/^The estimate is about the same/);
    expect(reasonOn(udp(64))).toBe(
      "The estimate is lower because these frames average 64 bytes, against 959 in the figure's test.",
    );
    expect(reasonOn(pages(), { ipsecShare: 1 })).toBe(
      'The estimate is lower because IPsec takes 15% of the processor.',
    );
  });
});

test('IPsec spends 70% of its time on a large frame for the packet, unless a figure for IMIX says otherwise', () => {
  const columns =
    'vendor,model,new_sessions_per_s,fw_large_packet_mbps,fw_64_mbps,ipsec_mbps,ipsec_frame_bytes,ipsec_imix_mbps';
  const on = (imix: string, traffic) =>
    megabits(sheetOf(columns, `A,B,1e5,10000,10000,1000,1518,${imix}`), traffic, { ipsecShare: 1 });
  expect(on('', udp(1518))).toBeCloseTo(1000, 0);
  expect(on('', preset('imix'))).toBeCloseTo((1000 * 361.83) / (0.7 * 1518 + 0.3 * 361.83), 0);
  expect([on('500', udp(1518)), on('500', preset('imix'))]).toEqual([expect.closeTo(1000, 0), expect.closeTo(500, 0)]);
});

describe('a figure that the vendor does not print', () => {
  const needs = { features: ['threat', 'tls'], tlsShare: 1, demandBitsPerSecond: 1e6 };
  const row = (vendor: string, more = '') =>
    sheetsOf(
      'vendor,model,new_sessions_per_s,fw_large_packet_mbps,threat_mbps,not_offered',
      `${vendor},X,1e5,20000,1000,${more}`,
    )[1];

  test("is estimated from the vendor's other devices first, marked as assumed, and widens the range", () => {
    const [sophos, other] = ['Sophos', 'Acme'].map((vendor) => predict(row(vendor), pages(), needs));
    // Sophos's TLS figures are about a quarter of its threat protection figures.
    expect(sophos.capacity.bitsPerSecond / 1e9).toBeCloseTo(0.26, 1);
    expect(sophos).toMatchObject({
      verdict: 'fits',
      lacks: [],
      estimatedFigures: [{ figure: 'tlsBitsPerSecond', from: 'threatBitsPerSecond' }],
    });
    expect(sophos.limits.find(({ kind }) => kind === 'tls').origin).toBe('assumed');
    expect(sophos.warnings[0].message).toMatch(
      /no figure for TLS decryption.* 0\.26 times its threat protection figure/,
    );
    const widthOf = ({ range }) => range.highBitsPerSecond / range.lowBitsPerSecond;
    expect(widthOf(sophos)).toBeGreaterThan(2.5);
    expect(widthOf(other)).toBeGreaterThan(widthOf(sophos));
    expect(other.range.highBitsPerSecond).toBeLessThanOrEqual(1.000001e9);
  });

  test("is marked in the device's row of a ranking", () => {
    const devices = ['palo-alto-networks-pa-440', 'fortinet-fortigate-60f'];
    const ranked = compare({ traffic: 'office', scenario: needs, devices }).devices;
    expect(ranked.map(nameWithStanding).toSorted()).toEqual([
      'Fortinet FortiGate 60F (Threat protection with TLS decryption)',
      expect.stringMatching(/^Palo Alto Networks PA-440 .*TLS decryption estimated\)$/),
    ]);
  });

  test('is never estimated for a feature that the product may lack', () => {
    const lacksOf = (sheet, features) => predict(sheet, pages(), { features }).lacks;
    expect(lacksOf(device('cisco-secure-firewall-3110-asa-image'), ['ips', 'tls'])).toEqual(['ips', 'tls']);
    expect(lacksOf(row('Acme', 'tls'), ['tls', 'ipsec'])).toEqual(['tls', 'ipsec']);
    expect(
      lacksOf(
        SHEETS.find(({ vendor }) => vendor === 'Trellix'),
        ['threat', 'tls'],
      ),
    ).toEqual(['threat', 'tls']);
  });
});

test('for 1 Gbit/s with threat protection and 60% decrypted, 180 devices get a verdict, and seven vendors have one that fits', () => {
  const { devices } = compare({
    traffic: 'office',
    scenario: { demandBitsPerSecond: 1e9, features: ['threat'], tlsShare: 0.6 },
  });
  expect(
    devices.filter(({ verdict, lacks }) => verdict !== 'unknown' && lacks.length === 0).length,
  ).toBeGreaterThanOrEqual(180);
  expect(
    new Set(devices.flatMap(({ verdict, vendor }) => (verdict === 'fits' ? vendor : []))).size,
  ).toBeGreaterThanOrEqual(7);
});

test('no service and no smaller packet ever raises a capacity, or either end of its range', () => {
  const share = fc.constantFrom(0, 0.01, 0.3, 1);
  const frame = fc.integer({ min: 64, max: 1518 });
  const asked = fc.record({
    sheet: fc.constantFrom(...SHEETS),
    frames: fc.tuple(frame, frame),
    tls: fc.tuple(share, share),
    ipsec: fc.tuple(share, share),
    packets: fc.constantFrom(20, 1e6),
    flows: fc.constantFrom(udp, tcp),
  });
  fc.assert(
    fc.property(asked, ({ sheet, frames, tls, ipsec, packets, flows }) => {
      const figuresAt = (frameBytes, tlsShare, ipsecShare) => {
        const { capacity, range } = predict(sheet, flows(frameBytes, packets), { tlsShare, ipsecShare });
        return [capacity.bitsPerSecond, range.lowBitsPerSecond, range.highBitsPerSecond];
      };
      const easier = figuresAt(Math.max(...frames), Math.min(...tls), Math.min(...ipsec));
      const smallest = sheet.evidence === 'datasheet' ? Math.min(...frames) : Math.max(...frames);
      const harder = figuresAt(smallest, Math.max(...tls), Math.max(...ipsec));
      expect(harder.map((figure, at) => figure <= easier[at] * 1.000001)).toEqual([true, true, true]);
    }),
    { numRuns: 1000 },
  );
});

const tcp = (frameBytes: number, packets: number) =>
  profileOf('class,transport,flow_share,packets_per_flow,packet_bytes', `tls,tcp,1,${packets},${frameBytes}`);
const framesUpTo = (most: number) =>
  [64, 200, 361, 512, 1000, 1518]
    .filter((size) => size <= most)
    .flatMap((size) => [udp(size), tcp(size, 1e4), tcp(size, 20)]);

/** Each figure, traffic that is no easier than its test, and the layer that it counts against layer 2. */
const NO_EASIER = [
  ['largePacketBitsPerSecond', [...framesUpTo(1518), pages(), OFFICE], 1],
  ['frame512BitsPerSecond', framesUpTo(512), 1],
  ['frame64BitsPerSecond', framesUpTo(64), 84 / 64],
  ['imixBitsPerSecond', [preset('imix'), ...framesUpTo(361)], 1],
  ['applicationMixBitsPerSecond', [pages(), pages('tls'), pages('tls', 16_000), tcp(361, 50)], 1],
] as const;

/** The figures of a sheet that the high end of its range passes, which the estimate is never above. */
function contradictions(sheet: Sheet): string[] {
  const claims = sheet.datasheet!;
  return NO_EASIER.flatMap(([field, mixes, layer]) =>
    mixes.flatMap((mix) => {
      const { range, capacity, datasheet } = predict(sheet, mix);
      const high = Math.max(range.highBitsPerSecond, capacity.bitsPerSecond);
      const reached = {
        [field]: high * (countsAtLayer1(claims) ? layer : 1),
        newSessionsPerSecond: (capacity.tcpFlowsPerSecond * high) / capacity.bitsPerSecond,
      };
      const passed = Object.entries(reached).filter(([name, rate]) => rate > 1.000001 * (claims[name] ?? Infinity));
      const isPastInspection =
        sheet.features.includes('ips') && high * datasheet!.share > 1.000001 * datasheet!.bitsPerSecond;
      return [...passed.map(([name]) => name), ...(isPastInspection ? ['inspection'] : [])].map(
        (name) => `${sheet.model} ${sheet.configuration}: ${name}`,
      );
    }),
  );
}

test('no built-in datasheet is credited with more than one of its own figures', () => {
  // Each vendor's devices are alike, so a fifth of them is enough.
  expect(SHEETS.filter(({ datasheet }, at) => datasheet && at % 5 === 0).flatMap(contradictions)).toEqual([]);
});

test('nor is an uploaded one, whichever figures it has, and even if they contradict each other', () => {
  const rate = fc.option(fc.integer({ min: 100, max: 20_000 }), { nil: '', freq: 2 });
  const columns =
    'new_sessions_per_s,fw_large_packet_mbps,fw_512_mbps,fw_64_mbps,fw_imix_mbps,fw_app_mix_mbps,ips_mbps';
  fc.assert(
    fc.property(fc.array(rate, { minLength: 7, maxLength: 7 }), (figures) => {
      fc.pre(figures.slice(1).some(Boolean));
      expect(sheetsOf(`vendor,model,${columns}`, `A,B,${figures.join(',')}`).flatMap(contradictions)).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

test('an SRX300 does not carry more IMIX than its vendor says', () => {
  const at = (demandBitsPerSecond: number) =>
    predict(device('juniper-srx300'), preset('imix'), { demandBitsPerSecond });
  expect([at(1.8e9).verdict, at(6.1e8).verdict, at(5.9e8).verdict]).toEqual(['no', 'no', 'marginal']);
  expect(at(1.8e9).range.highBitsPerSecond / 1e6).toBeCloseTo(600);
});

test.for(['', '10000'])('a stated packet rate holds, beside a large-packet figure of "%s"', (large) => {
  const sheet = sheetOf('vendor,model,packets_per_s,fw_large_packet_mbps', `A,B,1000000,${large}`);
  expect(predict(sheet, udp(100)).range.highBitsPerSecond / 1e6).toBeCloseTo(800);
});

describe.for([
  ['a typed office mix', OFFICE],
  ['the office preset', preset('office')],
] as const)('on %s', ([, traffic]) => {
  test('every device gets a verdict', () => {
    const verdicts = DERIVED.map((sheet) => predict(sheet, traffic, { demandBitsPerSecond: 500e6 }).verdict);
    expect(verdicts).not.toContain('unknown');
  });

  test.for([
    ['fortinet-fortigate-40f-ips', 1000e6],
    ['fortinet-fortigate-40f-ngfw', 800e6],
    ['fortinet-fortigate-40f-threat', 600e6],
    ['palo-alto-networks-pa-440-threat', 1200e6],
  ] as const)('%s gets at least a third of its figure', ([id, figure]) => {
    expect(predict(device(id), traffic).capacity.bitsPerSecond).toBeGreaterThan(figure / 3);
  });
});

test('whatever the traffic, an estimate lies in its range, and no higher than the figure', () => {
  const presets = PRESETS.map(({ document }) => document);
  fc.assert(
    fc.property(
      fc.constantFrom(...DERIVED),
      fc.oneof(
        fc.constantFrom(...presets),
        fc.integer({ min: 1, max: 1e8 }).map((bytes) => pages('tls', bytes)),
      ),
      fc.record({ synFloodPerSecond: fc.nat(20_000), firewallRules: fc.nat(10_000) }),
      (sheet, traffic, scenario) => {
        const { capacity, range, datasheet } = predict(sheet, traffic, scenario);
        expect(range.lowBitsPerSecond).toBeLessThanOrEqual(0.500001 * capacity.bitsPerSecond);
        expect(capacity.bitsPerSecond).toBeLessThanOrEqual(range.highBitsPerSecond);
        expect(capacity.bitsPerSecond * datasheet!.share).toBeLessThanOrEqual(datasheet!.bitsPerSecond * 1.000001);
      },
    ),
    { numRuns: 300 },
  );
});

test('short flows are held to the session rate, at both ends of the range', () => {
  const syns = profileOf('class,transport,flow_share,packets_per_flow,packet_bytes', 'other,tcp,1,1,64');
  const sheet = sheetOf('vendor,model,new_sessions_per_s,fw_large_packet_mbps', 'A,B,35000,5000');
  const { capacity, range, limitedBy, vendorQuestions } = predict(sheet, syns);
  expect([capacity.flowsPerSecond, limitedBy]).toEqual([expect.closeTo(35_000), 'cpu']);
  expect(range.highBitsPerSecond).toBeCloseTo(35_000 * 64 * 8);
  expect(vendorQuestions).toContain('Packets a second on 64-byte frames.');
});

test('the low end is a device that is half as fast, on a flood too', () => {
  const lowAt = (synFloodPerSecond: number) =>
    predict(device('fortinet-fortigate-40f-ips'), pages(), { synFloodPerSecond }).range.lowBitsPerSecond;
  expect([lowAt(0), lowAt(0.5 * 35_000)]).toEqual([expect.closeTo(500e6), expect.closeTo(0)]);
});

test('the slower engine counts, not the sum of both', () => {
  const columns = 'vendor,model,configuration,new_sessions_per_s,fw_large_packet_mbps,ips_mbps';
  const prediction = predict(sheetOf(columns, 'A,B,IPS,500,50000,1000'), pages());
  expect(prediction.capacity.flowsPerSecond).toBeCloseTo(1 / (1 / 500 + (71 * 1518 * 8) / 50e9));
  expect(prediction.lineItems.map(({ engine }) => engine)).toEqual(['firewall', 'firewall']);
});

test('a figure for mid-sized frames holds where the other two would allow more', () => {
  const sheet = sheetOf(
    'vendor,model,new_sessions_per_s,fw_large_packet_mbps,fw_512_mbps,fw_64_mbps',
    'A,B,1e5,10000,8000,6000',
  );
  const at = (frameBytes: number) => predict(sheet, udp(frameBytes)).capacity.bitsPerSecond / 1e6;
  expect([at(512), at(1015), at(1518)]).toEqual([8000, 9000, 10_000].map((rate) => expect.closeTo(rate)));
});

test('a thin datasheet still predicts, and says what it lacks', () => {
  const codes = (column: string, traffic = udp(64)) =>
    predict(sheetOf(`vendor,model,${column}`, 'A,B,1000'), traffic).warnings.map(({ code }) => code);
  expect(codes('fw_large_packet_mbps')).toEqual(['derived-sheet', 'no-small-packets', 'no-session-rate']);
  expect(codes('threat_mbps', pages())).toEqual(['derived-sheet']);
  for (const column of ['fw_app_mix_mbps', 'threat_mbps']) {
    expect(predict(sheetOf(`vendor,model,${column}`, 'A,B,1000'), pages()).capacity.bitsPerSecond).toBeCloseTo(1e9);
  }
  expect(() => codes('ipsec_mbps')).toThrow('no costs to predict from');
});

test('inspection that is on without a figure of its own is estimated from a lighter one, and without any is an upper bound', () => {
  const columns = 'vendor,model,configuration,new_sessions_per_s,fw_large_packet_mbps,ips_mbps';
  const on = (ips: string) =>
    predict(sheetOf(columns, `A,B,Threat protection,35000,5000,${ips}`), pages(), { demandBitsPerSecond: 1e6 });
  expect(on('1000')).toMatchObject({ verdict: 'fits', estimatedFigures: [{ figure: 'threatBitsPerSecond' }] });
  expect(on('1000').capacity.bitsPerSecond).toBeLessThan(0.8e9);
  expect(on('')).toMatchObject({ isUpperBound: true, verdict: 'unknown' });
});
