/** Gives costs to a sheet that has only a datasheet's figures. They are worked out when needed, and never stored. */
import { memoised } from '../../base/collections';
import { inspectionClaim, type Claim } from '../../devices/claims';
import type { Sheet } from '../../devices/sheet';
import { interpolate } from '../interpolate';
import { deriveFirewall, type DerivedFirewall } from './firewall';
import { deriveInspection } from './inspection';

export interface Derivation {
  firewall: DerivedFirewall | null;
  inspection: Claim | null;
}

export interface PricedSheet extends Sheet {
  /** `null` where the costs are the sheet's own. */
  derivation: Derivation | null;
}

export const priced = memoised((sheet: Sheet): PricedSheet => {
  if (sheet.firewall || sheet.ips || !sheet.datasheet) return { ...sheet, derivation: null };
  const firewall = deriveFirewall(sheet.datasheet);
  const inspection = inspectionClaim(sheet);
  return {
    ...sheet,
    firewall: firewall?.costs ?? null,
    ips: inspection && deriveInspection(inspection.bitsPerSecond, sheet.features.includes('tls')),
    accuracy: null,
    derivation: { firewall, inspection },
  };
});

/** The shape of the costs may lower a derived estimate, but never lift it above this. Infinite where there is none. */
export function claimedBitRate({ firewall, inspection }: Derivation, meanFrameBytes: number): number {
  const forwarded = firewall?.ceiling.length ? interpolate(firewall.ceiling, meanFrameBytes) : Infinity;
  return Math.min(forwarded, inspection?.bitsPerSecond ?? Infinity);
}
