/** Early filtering (the active splitter, section 3.1): packets without payload never reach a sensor. */
import type { SensorWork } from './sensor-work';
import type { ClusterSettings } from './settings';

/** The paper's header rules matched under 1% of all packets. So even a scan is taken to leave that much. */
const MOST_FILTERED = 0.99;

/** Of the packets without payload. */
export function filteredShare(
  { packets, control }: Pick<SensorWork, 'packets' | 'control'>,
  { earlyFiltering, headerRuleShare }: Pick<ClusterSettings, 'earlyFiltering' | 'headerRuleShare'>,
): number {
  return earlyFiltering ? Math.min(1 - headerRuleShare, (MOST_FILTERED * packets) / control.packets) : 0;
}

/**
 * The share of a sensor's time that is saved.
 * @param removed The filtered packets' share of the sheet's costs, and of the packets.
 * @param unpricedReceiveShare Of the whole time, what the sheet leaves out for receiving, spread evenly over packets.
 */
export function earlyFilteringCut(removed: { cost: number; packets: number }, unpricedReceiveShare: number): number {
  return (1 - unpricedReceiveShare) * removed.cost + unpricedReceiveShare * removed.packets;
}
