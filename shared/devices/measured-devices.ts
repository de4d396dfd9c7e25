/** The built-in devices whose costs were measured, by the papers or by us. */
import type { z } from 'zod';
import fitted from '../../fixtures/measurements/fitted-sheets.json';
import type { BuiltIn } from '../built-in';
import { FORMAT_VERSION } from '../limits';
import type { Figure, IpsCosts } from './costs';
import { sheetSchema, type Sheet } from './sheet';

function device(id: string, sheet: Omit<z.input<typeof sheetSchema>, 'formatVersion' | 'kind'>): BuiltIn<Sheet> {
  const document = sheetSchema.parse({ formatVersion: FORMAT_VERSION, kind: 'cost-sheet', ...sheet });
  return { id, version: 1, document };
}

function measured(value: number): Figure {
  return { value, origin: 'measured', note: null };
}

function derived(value: number, note: string): Figure {
  return { value, origin: 'derived', note };
}

const FIREWALL_SOURCE =
  'Beyene 2014, sections 2.4.3 and 2.4.4. The TCP rates are printed there; the UDP rates are estimates from ratios in its text.';

export const MEASURED_DEVICES: readonly BuiltIn<Sheet>[] = [
  device('sonicwall-e5500', {
    vendor: 'SonicWall',
    model: 'E5500',
    features: ['firewall'],
    evidence: 'paper',
    source: FIREWALL_SOURCE,
    firewall: {
      tcpFirstSeconds: measured(1 / 30_000),
      tcpSubsequentSeconds: measured(1 / 277_500),
      udpFirstSeconds: derived(1 / 90_000, 'Estimated: the paper says 3 times the TCP session rate.'),
      udpSubsequentSeconds: derived(1 / 326_000, 'Estimated: the paper puts TCP 15% below UDP.'),
    },
    ceilings: { portBitsPerSecond: derived(8e9, 'Eight ports of 1 Gbit/s.') },
    datasheet: { largePacketBitsPerSecond: 3.9e9, transcribedFrom: 'Beyene 2014, section 2.6.2.' },
  }),
  device('fortinet-fortigate-one', {
    vendor: 'Fortinet',
    model: 'FortiGate-ONE',
    features: ['firewall'],
    evidence: 'paper',
    source: FIREWALL_SOURCE,
    firewall: {
      tcpFirstSeconds: measured(1 / 11_250),
      tcpSubsequentSeconds: measured(1 / 665_000),
      udpFirstSeconds: derived(1 / 11_250, 'Estimated: the paper says about equal to the TCP session rate.'),
      udpSubsequentSeconds: derived(1 / 693_000, 'Estimated: the paper puts TCP 4% below UDP.'),
    },
    ceilings: { portBitsPerSecond: derived(10e9, 'A blade on a 10 Gbit/s backplane.') },
  }),
  device('snort-2.9.1', {
    vendor: 'Snort',
    model: '2.9.1 on a 3.0 GHz core',
    features: ['ips'],
    evidence: 'paper',
    source: 'Beyene 2014, section 3.5.',
    ruleSet: '5,948 rules',
    ips: {
      timed: 'detection',
      rules: 5_948,
      classes: [
        { name: 'http_text', controlSeconds: measured(3.7e-6), dataSeconds: measured(67.24e-6), rFac: measured(0.54) },
        { name: 'http_video', controlSeconds: measured(3.24e-6), dataSeconds: measured(57e-6), rFac: measured(0.6) },
      ],
    },
  }),
  // `npm run accuracy` fits these to the runs beside them.
  ...fitted.map(({ id, sheet }) => ({ id, version: 1, document: sheetSchema.parse(sheet) })),
];

function costsOfSuricata(): IpsCosts {
  const costs = MEASURED_DEVICES.find(({ document }) => document.vendor === 'Suricata')?.document.ips;
  if (!costs) throw new Error('The catalogue must hold Suricata.');
  return costs;
}

/** The shape of every inspection cost that is derived from a datasheet. */
export const SURICATA_COSTS = costsOfSuricata();
