import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { preset, sheetOf, sheetsOf } from '../../fixtures/testing/documents';
import { megabits, pages, tcp, udp } from '../../fixtures/testing/loads';
import { CATALOGUE } from '../catalogue/devices';
import { pickSheet } from '../devices/pick-sheet';
import { predict } from '../explain/predict';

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

test('no service and no smaller packet ever raises a capacity, or either end of its range', () => {
  const share = fc.constantFrom(0, 0.01, 0.3, 1);
  const frame = fc.integer({ min: 64, max: 1518 });
  const asked = fc.record({
    sheet: fc.constantFrom(...CATALOGUE.map(({ document }) => document)),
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
