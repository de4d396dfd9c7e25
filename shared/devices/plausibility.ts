/**
 * Figures that are possible, but more probably a slip, above all a unit that is off by 1,000. The bounds are our own,
 * wide enough for anything from a home router to a chassis of several Tbit/s.
 */
import { groupBy } from '../base/collections';
import { hasFirewallClaim, inspectionClaim } from './claims';
import { figuresOf, formatColumnFigure, type ColumnFigure } from './column-figures';
import { mismatchesIn } from './mismatches';
import type { Sheet } from './sheet';
import type { SheetColumn } from './sheet-columns';

export const SUSPECT_CODES = ['implausible-value', 'nothing-to-predict', 'doubtful-name', 'unused-figure'] as const;

export interface SuspectFigure extends Omit<ColumnFigure, 'value'> {
  code: (typeof SUSPECT_CODES)[number];
  message: string;
}

interface Usual {
  low: number;
  high: number;
  /** This figure over the large-packet throughput, on a typical device. */
  perBit?: number;
}

const throughput = (perBit?: number): Usual => ({ low: 1e7, high: 2e13, perBit });
const SESSION_RATE: Usual = { low: 200, high: 2e8, perBit: 1e-5 };
const PACKET_RATE: Usual = { low: 5e3, high: 1e10, perBit: 4e-4 };

const USUAL: Partial<Record<SheetColumn, Usual>> = {
  tcp_sessions_per_s: SESSION_RATE,
  udp_sessions_per_s: { ...SESSION_RATE, perBit: 2e-5 },
  new_sessions_per_s: { ...SESSION_RATE, perBit: 5e-6 },
  tcp_packets_per_s: PACKET_RATE,
  udp_packets_per_s: PACKET_RATE,
  packets_per_s: PACKET_RATE,
  concurrent_sessions: { low: 1e3, high: 5e9, perBit: 7e-5 },
  port_mbps: throughput(4),
  single_flow_mbps: { low: 1e7, high: 1e12 },
  fw_large_packet_mbps: throughput(1),
  fw_512_mbps: throughput(0.8),
  fw_64_mbps: throughput(0.3),
  fw_imix_mbps: throughput(0.4),
  fw_app_mix_mbps: throughput(0.6),
  ips_mbps: throughput(0.2),
  ngfw_mbps: throughput(0.15),
  threat_mbps: throughput(0.12),
  tls_mbps: throughput(0.08),
  ipsec_mbps: throughput(0.3),
  control_us: { low: 4e-9, high: 1e-3 },
  data_us: { low: 1e-8, high: 3e-3 },
  rfac: { low: 0.01, high: 10 },
};

/** How far a figure may lie from what the device's other figures suggest. Software with a huge session table comes closest. */
const SIZE_TOLERANCE = 100;
/** The same between the classes of one IPS, or the devices of one product line, which differ far more. */
const NEIGHBOUR_TOLERANCE = 500;

const FIREWALL_THROUGHPUTS: SheetColumn[] = ['fw_large_packet_mbps', 'fw_app_mix_mbps'];

/** Each figure on the left is at most so many times the first on the right that the sheet has. */
const ORDER: [lesser: SheetColumn[], times: number, greater: SheetColumn[]][] = [
  [['tcp_sessions_per_s'], 1.1, ['tcp_packets_per_s']],
  [['udp_sessions_per_s'], 1.1, ['udp_packets_per_s']],
  [['new_sessions_per_s'], 1.1, ['packets_per_s']],
  // Vendors measure these on different traffic, and some do list IPS a little above the firewall.
  [['ips_mbps', 'ngfw_mbps', 'threat_mbps', 'tls_mbps', 'ipsec_mbps'], 1.5, FIREWALL_THROUGHPUTS],
  [['fw_512_mbps', 'fw_64_mbps', 'fw_imix_mbps'], 1.5, ['fw_large_packet_mbps']],
  // Ports may have been counted in one direction only.
  [[...FIREWALL_THROUGHPUTS, 'single_flow_mbps'], 2, ['port_mbps']],
  [['control_us'], 10, ['data_us']],
];

type Check = (figures: readonly ColumnFigure[]) => [ColumnFigure, reason: string][];

const outOfRange: Check = (figures) =>
  figures.flatMap((figure) => {
    const { low = 0, high = Infinity } = USUAL[figure.column] ?? {};
    if (figure.value >= low && figure.value <= high) return [];
    return [[figure, `is unusually ${figure.value < low ? 'low' : 'high'} for any device. Check the unit.`]];
  });

/** Of two that disagree, either may be wrong, so it takes three to single one out. */
function outliers(
  figures: readonly ColumnFigure[],
  sizeOf: (figure: ColumnFigure) => number,
  tolerance: number,
  others: string,
): ReturnType<Check> {
  const sizes = figures.map(sizeOf).toSorted((a, b) => a - b);
  const middles = [sizes[(sizes.length - 1) >> 1] ?? 0, sizes[sizes.length >> 1] ?? 0] as const;
  const [upper, lower] = sizes.length === 2 ? middles : middles.toReversed();
  return figures.flatMap((figure) => {
    const isHigh = sizeOf(figure) > (upper ?? 0) * tolerance;
    if (!isHigh && sizeOf(figure) * tolerance >= (lower ?? 0)) return [];
    return [[figure, `is far too ${isHigh ? 'high' : 'low'} beside ${others}. Check for a unit that is off by 1,000.`]];
  });
}

function sized(figures: readonly ColumnFigure[]): ColumnFigure[] {
  return figures.filter(({ column }) => USUAL[column]?.perBit !== undefined);
}

function apartInColumn(figures: readonly ColumnFigure[], others: string): ReturnType<Check> {
  const columns = [...groupBy(figures, ({ column }) => column).values()];
  return columns.flatMap((column) => outliers(column, ({ value }) => value, NEIGHBOUR_TOLERANCE, others));
}

const outOfProportion: Check = (figures) => {
  const sizeOf = ({ column, value }: ColumnFigure): number => value / (USUAL[column]?.perBit ?? 1);
  return outliers(sized(figures), sizeOf, SIZE_TOLERANCE, "this device's other figures");
};

const unlikeOtherClasses: Check = (figures) =>
  apartInColumn(
    figures.filter(({ column }) => column === 'control_us' || column === 'data_us'),
    'the other classes',
  );

const outOfOrder: Check = (figures) =>
  [...groupBy(figures, ({ className }) => className).values()].flatMap((group) =>
    ORDER.flatMap(([lesser, times, greater]) => {
      const [bound] = greater.flatMap((name) => group.filter(({ column }) => column === name));
      if (!bound) return [];
      const reason = `is above ${bound.column}, which is ${formatColumnFigure(bound)}. Check both, and their units.`;
      const above = group.filter(({ column, value }) => lesser.includes(column) && value > bound.value * times);
      return above.map((figure): [ColumnFigure, string] => [figure, reason]);
    }),
  );

function suspectOf([figure, reason]: [ColumnFigure, string]): SuspectFigure {
  const { column, className } = figure;
  return { code: 'implausible-value', column, className, message: `${formatColumnFigure(figure)} ${reason}` };
}

/** A sheet with only ceilings and a session rate cannot be predicted from, as nothing gives the cost of a packet. */
function tooFewFigures(sheet: Sheet): SuspectFigure[] {
  const hasCosts = sheet.firewall !== null || sheet.ips !== null;
  if (hasCosts || hasFirewallClaim(sheet) || inspectionClaim(sheet)) return [];
  const message = 'Nothing can be predicted from these figures. Add a firewall or IPS throughput, or a packet rate.';
  return [{ code: 'nothing-to-predict', column: 'model', message }];
}

/** The suspect figures in each sheet of one upload. */
export function suspectFiguresIn(sheets: readonly Sheet[]): SuspectFigure[][] {
  // A fit may rightly put next to nothing on one term and the rest on another, and nobody typed a scaled sheet's costs.
  const figures = sheets.map((sheet) => (sheet.accuracy || sheet.scaling ? [] : figuresOf(sheet)));
  // A figure with no other beside it in its sheet can be held only against other devices.
  const lone = new Set(figures.map(sized).flatMap((own) => (own.length === 1 ? own : [])));
  const apart = new Map(
    apartInColumn(
      figures.flat().filter((figure) => lone.has(figure)),
      'the other devices',
    ),
  );
  const unlikeOtherDevices: Check = (own) =>
    own.flatMap((figure) => (apart.has(figure) ? [[figure, apart.get(figure) ?? '']] : []));

  const mismatches = mismatchesIn(sheets);
  return sheets.map((sheet, index) => {
    const all = figures[index] ?? [];
    // A figure that one check has flagged would only make its neighbours look wrong in the next.
    const flagged = new Map<ColumnFigure, string>();
    for (const check of [outOfRange, outOfProportion, unlikeOtherClasses, unlikeOtherDevices, outOfOrder]) {
      for (const [figure, reason] of check(all.filter((other) => !flagged.has(other)))) flagged.set(figure, reason);
    }
    return [...[...flagged].map(suspectOf), ...tooFewFigures(sheet), ...(mismatches[index] ?? [])];
  });
}
