/** The figures that a datasheet claims, and which of them stands for a sheet. */
import { keysOf, maxBy } from '../base/collections';
import type { Datasheet, Feature, Sheet } from './sheet';

export type ClaimField = Extract<keyof Datasheet, `${string}PerSecond`>;

export const CLAIM_LABELS: Record<ClaimField, string> = {
  newSessionsPerSecond: 'new sessions/s',
  packetsPerSecond: 'packets/s',
  largePacketBitsPerSecond: 'firewall',
  applicationMixBitsPerSecond: 'firewall, application mix',
  imixBitsPerSecond: 'firewall, IMIX',
  frame512BitsPerSecond: 'firewall, 512-byte frames',
  frame64BitsPerSecond: 'firewall, 64-byte frames',
  ipsBitsPerSecond: 'IPS',
  ngfwBitsPerSecond: 'next-generation firewall',
  threatBitsPerSecond: 'threat protection',
  tlsBitsPerSecond: 'TLS decryption',
  ipsecBitsPerSecond: 'IPsec',
  ipsecImixBitsPerSecond: 'IPsec, IMIX',
};
export const CLAIM_FIELDS = keysOf(CLAIM_LABELS);

/** From the lightest to the heaviest. Each includes those before it. */
export const INSPECTIONS = ['ips', 'ngfw', 'threat'] as const satisfies Feature[];
export type Inspection = (typeof INSPECTIONS)[number];

const FIREWALL_FIELDS: ClaimField[] = [
  'largePacketBitsPerSecond',
  'applicationMixBitsPerSecond',
  'imixBitsPerSecond',
  'frame512BitsPerSecond',
  'frame64BitsPerSecond',
];

export interface Claim {
  field: ClaimField;
  label: string;
  bitsPerSecond: number;
}

function claimsIn({ datasheet }: Sheet, fields: readonly ClaimField[]): Claim[] {
  return fields.flatMap((field) => {
    const bitsPerSecond = datasheet?.[field];
    return bitsPerSecond ? [{ field, label: CLAIM_LABELS[field], bitsPerSecond }] : [];
  });
}

export function hasFirewallClaim(sheet: Sheet): boolean {
  return claimsIn(sheet, [...FIREWALL_FIELDS, 'packetsPerSecond']).length > 0;
}

function inspectionClaims(sheet: Sheet, inspections: readonly Inspection[]): Claim[] {
  return claimsIn(
    sheet,
    inspections.map((feature) => `${feature}BitsPerSecond` as const),
  );
}

/** The place in `INSPECTIONS` of the heaviest one among the features, or -1. */
export function inspectionLevel(features: readonly Feature[]): number {
  return INSPECTIONS.findLastIndex((feature) => features.includes(feature));
}

/**
 * The lightest figure that covers the inspection that is on, or failing that the one that comes nearest. Figures come
 * from different tests, so a heavier inspection's may be the higher. Switching more on makes nothing faster, so the
 * lighter one's then holds.
 */
export function inspectionClaim(sheet: Sheet): Claim | null {
  const level = inspectionLevel(sheet.features);
  if (level < 0 && !sheet.ips && (sheet.firewall || hasFirewallClaim(sheet))) return null;
  const covering = inspectionClaims(sheet, INSPECTIONS.slice(Math.max(0, level))).slice(0, 1);
  const claims = [...covering, ...inspectionClaims(sheet, INSPECTIONS.slice(0, Math.max(0, level)))];
  return claims.length > 0 ? maxBy(claims, ({ bitsPerSecond }) => -bitsPerSecond) : null;
}

/** The inspection that is on, if the sheet has no figure for it. */
export function unclaimedInspection(sheet: Sheet): Inspection | null {
  const level = inspectionLevel(sheet.features);
  const heaviest = INSPECTIONS[level];
  return heaviest && inspectionClaims(sheet, INSPECTIONS.slice(level)).length === 0 ? heaviest : null;
}

/** The claim that a buyer would hold a prediction from this sheet against. */
export function headlineClaim(sheet: Sheet): Claim | null {
  return inspectionClaim(sheet) ?? claimsIn(sheet, FIREWALL_FIELDS)[0] ?? null;
}
