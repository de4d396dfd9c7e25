/** The most that one flow can get. It runs on one core, however many the box has (ours). */
import { maxBy, memoised } from '../base/collections';
import { mixOfRates, presentClasses, type Mix } from '../traffic/mix';
import type { Ceiling } from './ceilings';
import type { PricedSheet } from './datasheet/derive';
import { secondsPerFlowOf } from './engine';
import type { Prediction } from './prediction';
import { prenips } from './prenips';
import { syfi } from './syfi';
import { tuningOf, type IpsSettings } from './tuning/tuning';

/** The mix's largest flows, as one that goes on and on: past its set-up, and beyond every depth. */
export const longestFlow = memoised((mix: Mix): Mix => {
  const flows = presentClasses(mix).flatMap((mixClass) => mixClass.buckets.map((bucket) => ({ mixClass, bucket })));
  const { mixClass, bucket } = maxBy(flows, (flow) => flow.bucket.frameBytes);
  const endless = { ...bucket, share: 1, firstPackets: 0, unrepliedRepeats: 0, midStream: true };
  return mixOfRates([{ ...mixClass, flowShare: 1, buckets: [endless], perFlow: endless }]);
});

/**
 * A firewall's rates and a datasheet's figures are the whole box's, so they tell nothing without its core count. An
 * IPS's own costs are one instance's.
 */
export function singleFlowOf(
  sheet: PricedSheet,
  flow: Mix,
  ceilings: readonly Ceiling[],
  settings: IpsSettings,
): Prediction['singleFlow'] {
  const { firewall, ips, cores, derivation } = sheet;
  const stated = sheet.ceilings.singleFlowBitsPerSecond;
  if (stated) return { bitsPerSecond: stated.value, origin: stated.origin };
  if (cores === null && (firewall || derivation)) return null;
  const firewallSeconds = firewall ? (cores ?? 1) * secondsPerFlowOf(syfi(flow, firewall, 0)) : 0;
  // A flow is trusted or it is not, and the limit is for one that is not.
  const tuning = tuningOf(sheet, { ...settings, instances: null, bypass: [] });
  const ipsSeconds = ips ? (derivation ? (cores ?? 1) : 1) * secondsPerFlowOf(prenips(flow, ips, tuning)) : 0;
  const seconds = derivation ? Math.max(firewallSeconds, ipsSeconds) : firewallSeconds + ipsSeconds;
  const flowsPerSecond = Math.min(1 / seconds, ...ceilings.map((ceiling) => ceiling.flowsPerSecond));
  const bitsPerSecond = 8 * flow.perFlow.frameBytes * flowsPerSecond;
  return Number.isFinite(bitsPerSecond) ? { bitsPerSecond, origin: 'derived' } : null;
}
