/** The figures that a datasheet claims, and which of them stands for a sheet. */
import { keysOf } from '../collections';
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
  label: string;
  bitsPerSecond: number;
}

function claimsIn({ datasheet }: Sheet, fields: readonly ClaimField[]): Claim[] {
  return fields.flatMap((field) => {
    const bitsPerSecond = datasheet?.[field];
    return bitsPerSecond ? [{ label: CLAIM_LABELS[field], bitsPerSecond }] : [];
  });
}

export function hasFirewallClaim(sheet: Sheet): boolean {
  return claimsIn(sheet, [...FIREWALL_FIELDS, 'packetsPerSecond']).length > 0;
}

/** The figure of the heaviest inspection that is on, or failing that the lightest figure that includes it. */
export function inspectionClaim(sheet: Sheet): Claim | null {
  const heaviest = INSPECTIONS.findLastIndex((feature) => sheet.features.includes(feature));
  if (heaviest < 0 && !sheet.ips && (sheet.firewall || hasFirewallClaim(sheet))) return null;
  const fields = INSPECTIONS.slice(Math.max(0, heaviest)).map((feature) => `${feature}BitsPerSecond` as const);
  return claimsIn(sheet, fields)[0] ?? null;
}

/** The claim that a buyer would hold a prediction from this sheet against. */
export function headlineClaim(sheet: Sheet): Claim | null {
  return inspectionClaim(sheet) ?? claimsIn(sheet, FIREWALL_FIELDS)[0] ?? null;
}
