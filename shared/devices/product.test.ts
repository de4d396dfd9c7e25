import { expect, test } from 'vitest';
import { sheetOf } from '../../fixtures/testing/documents';
import { formatInterfaces, hasInterfaces, parseInterfaces, parseWantedInterfaces } from './product';

test.for([
  ['8x1G;2x10G', '8×1G, 2×10G'],
  ['8×1G, 2×10G', '8×1G, 2×10G'],
  ['8x1G,2x10G', '8×1G, 2×10G'],
  ['8x1G+2x10G', '8×1G, 2×10G'],
  ['8 x GE RJ45, 2 x 10GbE SFP+ and 1x 100 Gbit/s QSFP28 ports', '8×1G, 2×10G, 1×100G'],
  ['2x10G SFP+ 4x2,5G', '2×10G, 4×2.5G'],
  ['5x0.1G; 1x100M;', '5×100M, 1×100M'],
  ['12xRJ45;2x1G', '12×RJ45, 2×1G'],
])('the interfaces %s are %s', ([text, read]) => {
  expect(formatInterfaces(parseInterfaces(text))).toBe(read);
});

test.for(['8', '8x', '8x10', '2xSFP', '8x1G or 2x10G', '4x1/10G', '10G'])(
  '%s is refused, and not guessed at',
  (text) => {
    expect(() => parseInterfaces(text)).toThrow('Write it like');
  },
);

test('a faster port serves for a slower one, but not twice, and one of unknown speed not at all', () => {
  const has = (wanted: string) => hasInterfaces(parseInterfaces('4xRJ45;8x1G;2x10G'), parseWantedInterfaces(wanted));
  expect(['10G', '2x10G', '10x1G', '8x1G;2x10G'].map(has)).toEqual([true, true, true, true]);
  expect(['25G', '3x10G', '11x1G', '9x1G;2x10G'].map(has)).toEqual([false, false, false, false]);
});

test('a table gives the facts of the box, as people write them', () => {
  const sheet = sheetOf(
    'Vendor;Model;fw_large_packet_mbps;Interfaces;IPsec tunnels;VPN users;Max policies;Rack units;Power (W);Status;End of sale;End of support',
    'A;B;5000;"8x1G;2x10G";2.000;500;n/a;1U;18,5 W;End-of-Life;31.03.2026;1 March 2031',
  );
  expect(sheet.warnings).toEqual([]);
  expect(sheet.product).toEqual({
    interfaces: [
      { count: 8, bitsPerSecond: 1e9 },
      { count: 2, bitsPerSecond: 1e10 },
    ],
    ipsecTunnels: 2000,
    vpnUsers: 500,
    maxPolicies: null,
    rackUnits: 1,
    powerWatts: 18.5,
    status: 'legacy',
    endOfSale: '2026-03-31',
    endOfSupport: '2031-03-01',
  });
});

test.for([
  ['interfaces', '0x1G'],
  ['vpn_users', '2.5'],
  ['status', 'maybe'],
  ['end_of_sale', 'soon'],
  ['not_offered', 'wifi'],
])('a fault in %s is reported at its column', ([column, cell]) => {
  expect(() => sheetOf(`vendor,model,fw_large_packet_mbps,${column}`, `A,B,5000,${cell}`)).toThrow(column);
});
