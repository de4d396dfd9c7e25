/** How far off a capacity may be (ours). docs/methodology/limits.md gives the reasons for these factors. */
import type { Sheet } from '../devices/sheet';
import type { CostedSheet } from './datasheet';
import type { Prediction } from './prediction';
import { timesCarried, type Load, type Resource } from './resources';
import { firewallQuantities } from './syfi';
import { TCP_FIRST, type Engine } from './terms';
import type { Limit, Workload } from './workload';

export interface Span {
  low: number;
  high: number;
}

/** On an engine's speed, for a sheet with no measured error of its own. */
const ASSUMED_SPEEDS: Record<Engine, Span> = { firewall: { low: 0.75, high: 1.1 }, ips: { low: 0.6, high: 1.15 } };

/** Costs fitted to CPU time proved this much too hopeful against loss-free throughput. */
const CPU_TIME_FACTOR = 0.75;

/** The least that a device is taken to carry, as a share of what its datasheet suggests. */
export const DERIVED_LOW_FACTOR = 0.4;

/** How slow and how fast an engine may really be, as multiples of what its sheet says. */
export function speedsOf({ accuracy }: Sheet, engine: Engine): Span {
  if (!accuracy) return ASSUMED_SPEEDS[engine];
  return { low: accuracy.lowFactor * (accuracy.basis === 'cpu-time' ? CPU_TIME_FACTOR : 1), high: accuracy.highFactor };
}

export function rangeBasisOf({ derivation, accuracy }: CostedSheet): Prediction['range']['basis'] {
  if (derivation) return 'datasheet';
  return accuracy ? 'cross-validated' : 'assumed';
}

/** The flows a second that a processor carries at other speeds. A slower one is slower on the flood too. */
function atSpeed(processor: Resource, { flow, flood }: Workload, speedOf: (engine: Engine) => number): number {
  const slowed = (load: Load): Load => ({
    ...load,
    firewallSeconds: load.firewallSeconds / speedOf('firewall'),
    ipsSeconds: load.ipsSeconds / speedOf('ips'),
  });
  return timesCarried(processor, slowed(flow), { ...flood, syn: slowed(flood.syn) });
}

/** Whatever else the device does, it opens no more TCP sessions than its datasheet claims. */
function claimedSessionLimit({ sheet, mix, flood }: Workload): number {
  const opened = firewallQuantities(mix)(TCP_FIRST);
  const claimed = sheet.datasheet?.newSessionsPerSecond;
  return claimed && opened > 0 ? Math.max(0, claimed - flood.synsPerSecond) / opened : Infinity;
}

/** In flows a second. Neither end lies above a ceiling. */
export function rangeOf(workload: Workload, [cpu, ...ceilings]: readonly [Limit, ...Limit[]], binding: Limit): Span {
  const { sheet, resources, flow, undatedSessions, flood } = workload;
  const ceiling = Math.min(...ceilings.map(({ flowsPerSecond }) => flowsPerSecond));
  const cpuAt = (end: keyof Span): number => atSpeed(cpu.resource, workload, (engine) => speedsOf(sheet, engine)[end]);
  const withLongFlows = timesCarried(binding.resource, { ...flow, sessions: flow.sessions + undatedSessions }, flood);
  if (!sheet.derivation) {
    return { low: Math.min(cpuAt('low'), ceiling, withLongFlows), high: Math.min(cpuAt('high'), ceiling) };
  }
  const slowed = resources.flatMap((resource) =>
    resource.kind === 'cpu' ? atSpeed(resource, workload, () => DERIVED_LOW_FACTOR) : [],
  );
  // Where the datasheet has a bit rate, the real device may reach it, however low our costs put the estimate.
  const hopeful = ceilings.some(({ resource }) => resource.kind === 'datasheet') ? Infinity : cpuAt('high');
  return {
    low: Math.min(DERIVED_LOW_FACTOR * binding.flowsPerSecond, ...slowed, withLongFlows),
    high: Math.min(Math.max(cpu.flowsPerSecond, Math.min(hopeful, claimedSessionLimit(workload))), ceiling),
  };
}
