/** How far off a capacity may be, in flows a second. */
import type { Notice } from '../base/schema';
import type { Mix } from '../traffic/mix';
import type { Ceiling } from './ceilings';
import { cpuRangeAssumption, flowsPerSecondOf, type CpuLimit } from './cpu';
import type { PricedSheet } from './datasheet/derive';
import type { EngineCost } from './engine';
import type { Prediction } from './prediction';
import { packetsOfType, TCP_FIRST } from './syfi';

/** Ours: the least that a device is taken to carry, as a share of what its datasheet suggests. */
export const DERIVED_LOW_FACTOR = 0.4;

const DERIVED_RANGE: Notice = {
  code: 'range',
  message:
    `The range is assumed, as nothing was measured: from ${DERIVED_LOW_FACTOR} times the estimate, up to the most that ` +
    "the datasheet's own figures allow on this traffic.",
};

export function rangeAssumption(sheet: PricedSheet, engines: readonly EngineCost[]): Notice {
  return sheet.derivation ? DERIVED_RANGE : cpuRangeAssumption(sheet, engines);
}

interface Range {
  low: number;
  high: number;
  basis: Prediction['range']['basis'];
}

interface Limits {
  cpu: CpuLimit;
  allEngines: readonly EngineCost[];
  ceilings: readonly Ceiling[];
  flood: number;
}

/** Whatever else the device does, it opens no more TCP sessions than its datasheet claims. */
function claimedSessionLimit({ datasheet }: PricedSheet, mix: Mix, flood: number): number {
  const opened = packetsOfType(mix, TCP_FIRST);
  const claimed = datasheet?.newSessionsPerSecond;
  return claimed && opened > 0 ? Math.max(0, claimed - flood) / opened : Infinity;
}

export function rangeOf(sheet: PricedSheet, mix: Mix, { cpu, allEngines, ceilings, flood }: Limits): Range {
  const capped = (flowsPerSecond: number): number =>
    Math.min(flowsPerSecond, ...ceilings.map((ceiling) => ceiling.flowsPerSecond));
  const { low, estimate, high } = cpu;
  if (!sheet.derivation)
    return { low: capped(low), high: capped(high), basis: sheet.accuracy ? 'cross-validated' : 'assumed' };
  const claimed = ceilings.some(({ kind }) => kind === 'datasheet') ? Infinity : high;
  // A device that is that much slower is as much slower on the flood.
  const slowed = allEngines.map((engine) => flowsPerSecondOf([engine], flood, () => DERIVED_LOW_FACTOR));
  return {
    low: Math.min(DERIVED_LOW_FACTOR * capped(estimate), ...slowed),
    high: capped(Math.max(estimate, Math.min(claimed, claimedSessionLimit(sheet, mix, flood)))),
    basis: 'datasheet',
  };
}
