/** How far off a capacity may be (ours). docs/methodology/limits.md gives the reasons for these factors. */
import type { Sheet } from '../devices/sheet';
import { claimedMixRate, type CostedSheet } from './datasheet';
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

/** Readings of CPU load are trusted up to this many times the highest of them. */
const TRUSTED_REACH = 2;

/** How slow and how fast an engine may really be, as multiples of what its sheet says. */
export function speedsOf({ accuracy, scaling }: Sheet, engine: Engine): Span {
  if (accuracy) {
    const low = accuracy.lowFactor * (accuracy.basis === 'cpu-time' ? CPU_TIME_FACTOR : 1);
    return { low, high: accuracy.highFactor };
  }
  const { low, high } = ASSUMED_SPEEDS[engine];
  // Beyond the trusted rate, the low end lies halfway to the estimate on a logarithmic scale.
  return { low: low * Math.sqrt(Math.min(1, TRUSTED_REACH * (scaling?.shareRead ?? 1))), high };
}

export function rangeBasisOf({ derivation, accuracy, scaling }: CostedSheet): Prediction['range']['basis'] {
  if (derivation && !scaling) return 'datasheet';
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

/** Whatever else the device does, it opens no more TCP sessions than its datasheet claims, nor beats its application mix. */
function claimedLimit({ sheet: { datasheet }, mix, flood }: Workload): number {
  if (!datasheet) return Infinity;
  const opened = firewallQuantities(mix)(TCP_FIRST);
  const claimed = datasheet.newSessionsPerSecond;
  const bySessions = claimed && opened > 0 ? Math.max(0, claimed - flood.synsPerSecond) / opened : Infinity;
  return Math.min(bySessions, claimedMixRate(datasheet, mix.perFlow));
}

/** In flows a second. Neither end lies above a ceiling. */
export function rangeOf(workload: Workload, [cpu, ...ceilings]: readonly [Limit, ...Limit[]], binding: Limit): Span {
  const { sheet, resources, flow, undatedSessions, flood } = workload;
  const ceiling = Math.min(...ceilings.map(({ flowsPerSecond }) => flowsPerSecond));
  // Where only a datasheet is known, the real device may reach its figures, however low our costs put the estimate.
  const speedsIn = (engine: Engine): Span =>
    rangeBasisOf(sheet) === 'datasheet' ? { low: DERIVED_LOW_FACTOR, high: Infinity } : speedsOf(sheet, engine);
  const processors = resources.filter(({ kind }) => kind === 'cpu');
  const cpuAt = (end: keyof Span): number =>
    Math.min(...processors.map((processor) => atSpeed(processor, workload, (engine) => speedsIn(engine)[end])));
  const withLongFlows = timesCarried(binding.resource, { ...flow, sessions: flow.sessions + undatedSessions }, flood);
  // A datasheet's ceilings are unverified too, except as far as readings bear them out.
  const read = (sheet.scaling?.shareRead ?? 0) * cpu.flowsPerSecond;
  const sureCeiling = sheet.derivation ? Math.max(DERIVED_LOW_FACTOR * ceiling, read) : ceiling;
  return {
    low: Math.min(cpuAt('low'), ceiling, sureCeiling, withLongFlows),
    high: Math.min(cpuAt('high'), ceiling, Math.max(cpu.flowsPerSecond, claimedLimit(workload))),
  };
}
