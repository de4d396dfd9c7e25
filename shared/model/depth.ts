/** Inspection depth: how many bytes of each packet, or of each flow, an IPS looks at (Beyene 2014, section 4.4.1). */
import { groupBy, sumBy } from '../base/collections';
import { weakestOrigin } from '../base/schema';
import type { ClassCosts, Figure, IpsCosts } from '../devices/costs';
import type { Bucket } from '../traffic/profile';
import { DEFAULT_RESCAN, shareWithin, STEP_COSTS } from './sheet-costs';

/** Snort 2.9 inspects a stream again in reassembled chunks of this size, its `paf_max`. */
export const CHUNK_BYTES = 16_000;

/** The shares of a flow's payload that are inspected: as packets, and again as a reassembled stream. */
export interface Reach {
  packets: number;
  stream: number;
}

export const FULL_REACH: Reach = { packets: 1, stream: 1 };

/** Snort applies the depth to every packet and to every chunk, which puts a knee at the segment size. */
function perPacketReach(depthBytes: number, { segmentBytes, payloadBytes, dataPackets }: Bucket): Reach {
  const segment = Math.min(payloadBytes, segmentBytes ?? payloadBytes / dataPackets);
  const chunk = Math.min(payloadBytes, CHUNK_BYTES);
  return { packets: depthBytes < segment ? depthBytes / segment : 1, stream: Math.min(1, depthBytes / chunk) };
}

export function reachOf({ depthApplies }: IpsCosts, depthBytes: number, bucket: Bucket, isTcp: boolean): Reach {
  if (depthApplies === 'per-packet') return perPacketReach(depthBytes, bucket);
  // Only TCP has a stream for a depth to cut short.
  const share = isTcp ? shareWithin(depthBytes, bucket) : 1;
  return { packets: share, stream: share };
}

/** The depth that the engine was set to when it was measured. Only costs with depth steps show one. */
export function ownDepthBytes({ depthApplies, classes }: IpsCosts): number | null {
  const depths = classes.flatMap(({ depthSteps }) => depthSteps.map(({ depthBytes }) => depthBytes));
  return depthApplies === 'per-flow' && depths.length > 0 ? Math.max(...depths) : null;
}

/** The greatest depth that the sheet has costs for. `null` where its costs are for inspecting everything. */
export function measuredDepthBytes(ips: IpsCosts): number | null {
  const own = ownDepthBytes(ips);
  return own && Math.max(own, ...ips.depthPoints.map(({ depthBytes }) => depthBytes));
}

function total(costs: readonly (Figure | null)[]): Figure | null {
  const known = costs.filter((cost) => cost !== null);
  const origin = weakestOrigin(...known.map((cost) => cost.origin));
  return known.length > 0 ? { value: sumBy(known, ({ value }) => value), origin, note: null } : null;
}

function stepsWithin(depthBytes: number, { depthSteps }: ClassCosts): ClassCosts['depthSteps'] {
  return [...groupBy(depthSteps, (step) => Math.min(depthBytes, step.depthBytes))].map(([depth, steps]) => ({
    ...steps[0],
    depthBytes: depth,
    ...Object.fromEntries(STEP_COSTS.map((field) => [field, total(steps.map((step) => step[field]))])),
  }));
}

/** Ours: every depth step, and the rescan, end at the new depth. Bytes beyond it pay only the costs that have no depth. */
export function cutSteps(ips: IpsCosts, depthBytes: number): IpsCosts {
  const rescan = ips.rescan ?? DEFAULT_RESCAN;
  return {
    ...ips,
    rescan: { ...rescan, bodyLimitBytes: Math.min(depthBytes, rescan.bodyLimitBytes) },
    classes: ips.classes.map((costs) =>
      costs.transport === 'udp' ? costs : { ...costs, depthSteps: stepsWithin(depthBytes, costs) },
    ),
  };
}
