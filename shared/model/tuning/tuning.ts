/** What a scenario's four IPS settings come to on one sheet. */
import { sumBy } from '../../base/collections';
import type { IpsCosts } from '../../devices/costs';
import { classKey } from '../../traffic/classes';
import type { Mix } from '../../traffic/mix';
import type { Bucket } from '../../traffic/profile';
import type { PricedSheet } from '../datasheet/derive';
import type { Prediction } from '../prediction';
import type { Scenario } from '../scenario';
import { FULL_REACH, ownDepthBytes, reachOf, type Reach } from './depth';
import { depthFactor, NO_CHANGE, ruleFactor, speedUp, usefulInstances, type Factor } from './factors';

export type IpsSettings = Pick<Scenario, 'instances' | 'depthBytes' | 'ipsRules' | 'bypass'>;

/** How a depth is priced: by the sheet's measured points, by cutting its depth steps short, or by the share in reach. */
type Depth = { by: 'points'; bytes: number; factor: Factor } | { by: 'steps' | 'reach'; bytes: number };

export interface Tuning {
  depth: Depth | null;
  rules: Factor;
  speedUp: Factor;
  bypass: Scenario['bypass'];
}

export const UNTUNED: Tuning = { depth: null, rules: NO_CHANGE, speedUp: NO_CHANGE, bypass: [] };

function depthOf(ips: IpsCosts, bytes: number): Depth {
  if (ips.depthPoints.length > 0) return { by: 'points', bytes, factor: depthFactor(ips, bytes) };
  return { by: ownDepthBytes(ips) === null ? 'reach' : 'steps', bytes };
}

export function tuningOf(sheet: PricedSheet, { instances, depthBytes, ipsRules, bypass }: IpsSettings): Tuning {
  const { ips } = sheet;
  if (!ips || ((instances ?? depthBytes ?? ipsRules) === null && bypass.length === 0)) return UNTUNED;
  return {
    depth: depthBytes === null ? null : depthOf(ips, depthBytes),
    rules: (ipsRules === null ? null : ruleFactor(ips, ipsRules)) ?? NO_CHANGE,
    speedUp: instances === null ? NO_CHANGE : speedUp(ips, Math.min(instances, usefulInstances(sheet))),
    bypass,
  };
}

export function trustedShare(bypass: Scenario['bypass'], className: string): number {
  return bypass.find((entry) => classKey(entry.class) === classKey(className))?.share ?? 0;
}

/** A sheet's own depth counts where none is set. A datasheet does not state one. */
export function uninspectedOf(
  { ips, derivation }: PricedSheet,
  mix: Mix,
  { depthBytes, bypass }: IpsSettings,
): Prediction['uninspected'] {
  if (!ips) return null;
  const depth = depthBytes ?? (derivation ? null : ownDepthBytes(ips));
  const missed = (seen: (bucket: Bucket, isTcp: boolean) => number): number => {
    const bytes = sumBy(mix.classes, ({ definition: { name, transport }, flowShare, buckets }) => {
      const untrusted = 1 - trustedShare(bypass, name);
      return (
        flowShare *
        sumBy(
          buckets,
          (bucket) => bucket.share * bucket.payloadBytes * (1 - untrusted * seen(bucket, transport === 'tcp')),
        )
      );
    });
    return bytes > 0 ? Math.min(1, bytes / mix.perFlow.payloadBytes) : 0;
  };
  const reach = (bucket: Bucket, isTcp: boolean): Reach =>
    depth === null ? FULL_REACH : reachOf(ips, depth, bucket, isTcp);
  return {
    payloadShare: missed((bucket, isTcp) => reach(bucket, isTcp).packets),
    streamShare: missed((bucket, isTcp) => reach(bucket, isTcp)[isTcp ? 'stream' : 'packets']),
    isLowerBound: derivation !== null,
  };
}
