import { expect, test } from 'vitest';
import { device, preset, profileOf, sheetOf } from '../../fixtures/testing/documents';
import { predict } from '../explain/predict';

const HALF_TLS = profileOf('class,transport,byte_share,flow_bytes', 'tls,tcp,50%,64000', 'http_text,tcp,50%,64000');
const FORTIGATE = 'fortinet-fortigate-40f';

test('a decrypting configuration applies its rate to the TLS of the mix, or to a stated share', () => {
  const at = (tlsShare?: number) => predict(device(`${FORTIGATE}-tls`), HALF_TLS, { tlsShare });
  expect(at()).toMatchObject({ limitedBy: 'tls', capacity: { bitsPerSecond: expect.closeTo(620e6) } });
  expect(at(1).capacity.bitsPerSecond).toBeCloseTo(310e6);
  expect(at(0.1).limitedBy).not.toBe('tls');
});

test('other configurations decrypt and tunnel nothing unless asked to', () => {
  const at = (scenario: object) => predict(device(FORTIGATE), HALF_TLS, scenario);
  expect(at({}).limits.map(({ kind }) => kind)).toEqual(['cpu', 'datasheet', 'session-table']);
  expect(at({ ipsecShare: 1 })).toMatchObject({
    limitedBy: 'ipsec',
    capacity: { bitsPerSecond: expect.closeTo(4.4e9) },
  });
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
