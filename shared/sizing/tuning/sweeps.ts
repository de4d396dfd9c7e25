/** The values of each setting that capacity is shown against. */
import { usefulInstances } from '../../model/tuning/factors';
import { measuredDepthBytes } from '../../model/tuning/depth';
import type { Trial } from './trial';

/** Those of Beyene 2014, section 4.4.1. */
const PACKET_DEPTHS_BYTES = [256, 512, 1024, 1448, 2048, 4096, 8192, 16_384];
const FLOW_DEPTHS_BYTES = [1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6, 1e7];
const RULE_SHARES = [0, 0.25, 0.5, 0.75, 1, 1.5, 2];
const INSTANCES = [1, 2, 3, 4, 6, 8];
const MOST_POINTS = 12;

function ascending(values: readonly (number | null)[]): number[] {
  return [...new Set(values.filter((value) => value !== null).map(Math.round))].toSorted((a, b) => a - b);
}

/** Evenly spread, with both ends. */
function atMost(count: number, values: readonly number[]): number[] {
  const places = Array.from({ length: count }, (_, at) => Math.round((at * (values.length - 1)) / (count - 1)));
  return values.filter((_, at) => places.includes(at));
}

export function depthsToShow({ ips, settings }: Trial): number[] {
  const measured = ascending(ips.depthPoints.map(({ depthBytes }) => Math.min(Math.max(1, depthBytes), 1e12)));
  const deepest = measuredDepthBytes(ips) ?? Infinity;
  const usual = ips.depthApplies === 'per-packet' ? PACKET_DEPTHS_BYTES : FLOW_DEPTHS_BYTES;
  const depths = measured.length > 0 ? atMost(MOST_POINTS, measured) : usual.filter((bytes) => bytes <= deepest);
  // A depth far beyond the rest would squeeze them into a corner of the chart.
  const current = settings.depthBytes ?? Infinity;
  return ascending([...depths, current <= 2 * Math.max(...depths) ? current : null]);
}

/** The rule count that the sheet's costs are for, or failing that its highest measured one. */
export function usualRules({ ips }: Pick<Trial, 'ips'>): number {
  return ips.rules ?? Math.max(0, ...ips.rulePoints.map(({ rules }) => rules));
}

export function rulesToShow(trial: Trial): number[] {
  const usual = usualRules(trial);
  if (usual === 0) return [];
  return ascending([...RULE_SHARES.map((share) => Math.min(1e9, share * usual)), trial.settings.ipsRules]);
}

export function instancesToShow({ sheet, settings }: Trial): number[] {
  const useful = usefulInstances(sheet);
  return useful > 1 ? ascending([...INSTANCES, settings.instances].map((count) => Math.min(count ?? 1, useful))) : [];
}
