/** The rate at which the device's processing runs out, and how far off that may be. */
import { maxBy, sumBy } from '../base/collections';
import { formatList, formatNumber } from '../base/format';
import type { Notice } from '../base/schema';
import type { Sheet } from '../devices/sheet';
import { secondsPerFlowOf, type EngineCost } from './engine';

interface Factors {
  low: number;
  high: number;
}

/** Ours, for a sheet with no residuals of its own. docs/methodology.md gives the reasons. */
const ASSUMED_FACTORS: Record<EngineCost['engine'], Factors & { basis: string }> = {
  firewall: { low: 0.75, high: 1.1, basis: 'firewall rates' },
  ips: { low: 0.6, high: 1.15, basis: 'plain PreNIPS costs' },
};

/** Costs fitted to CPU time proved this much too hopeful against loss-free throughput. */
const CPU_TIME_FACTOR = 0.75;

function factorsOf({ accuracy }: Sheet, { engine }: EngineCost): Factors {
  if (!accuracy) return ASSUMED_FACTORS[engine];
  return { low: accuracy.lowFactor * (accuracy.basis === 'cpu-time' ? CPU_TIME_FACTOR : 1), high: accuracy.highFactor };
}

/** max(0, 1 - R C_1) / Σ work × unit cost, with each engine running at `speedOf` times its sheet's speed. */
export function flowsPerSecondOf(
  engines: readonly EngineCost[],
  flood: number,
  speedOf: (engine: EngineCost) => number,
): number {
  const floodUtilisation = flood * sumBy(engines, (engine) => engine.synSeconds / speedOf(engine));
  return Math.max(0, 1 - floodUtilisation) / sumBy(engines, (engine) => secondsPerFlowOf(engine) / speedOf(engine));
}

export function cpuRangeAssumption(sheet: Sheet, engines: readonly EngineCost[]): Notice {
  const spans = engines.map((engine) => {
    const { low, high } = factorsOf(sheet, engine);
    const span = `${formatNumber(low)} to ${formatNumber(high)} times the estimate`;
    return sheet.accuracy ? span : `${span} for ${ASSUMED_FACTORS[engine.engine].basis}`;
  });
  const basis = sheet.accuracy
    ? "the sheet's cross-validated 90% interval"
    : 'assumed, as the sheet has no measured error';
  const lowered =
    sheet.accuracy?.basis === 'cpu-time'
      ? ' Its low end is lowered by a quarter, since CPU time is more hopeful than loss-free throughput.'
      : '';
  return { code: 'range', message: `The range is ${basis}: ${formatList(spans)}.${lowered}` };
}

/** Of engines whose costs overlap rather than add up. */
export function slowestOf(engines: readonly EngineCost[], flood: number): EngineCost {
  return maxBy(engines, (engine) => -flowsPerSecondOf([engine], flood, () => 1));
}

/** In flows a second. */
export type CpuLimit = Factors & { estimate: number };

export function cpuLimit(sheet: Sheet, engines: readonly EngineCost[], synFloodPerSecond: number): CpuLimit {
  return {
    estimate: flowsPerSecondOf(engines, synFloodPerSecond, () => 1),
    low: flowsPerSecondOf(engines, synFloodPerSecond, (engine) => factorsOf(sheet, engine).low),
    high: flowsPerSecondOf(engines, synFloodPerSecond, (engine) => factorsOf(sheet, engine).high),
  };
}
