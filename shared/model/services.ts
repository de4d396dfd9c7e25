/** TLS decryption and IPsec. Each has a rate of its own, which only its share of the traffic draws on (ours). */
import { sumBy } from '../base/collections';
import { formatPercent } from '../base/format';
import type { Notice } from '../base/schema';
import { CLAIM_LABELS, unclaimedInspection } from '../devices/claims';
import type { Figure } from '../devices/costs';
import type { Sheet } from '../devices/sheet';
import { classKey } from '../traffic/classes';
import { shareOf, type Mix } from '../traffic/mix';
import type { PricedSheet } from './datasheet/derive';
import type { Scenario } from './scenario';

export const SERVICE_KINDS = ['tls', 'ipsec'] as const;
export type ServiceKind = (typeof SERVICE_KINDS)[number];

const TRAFFIC: Record<ServiceKind, { classes: RegExp; name: string }> = {
  // A firewall that decrypts either does so for QUIC too, or blocks it so that clients fall back to TLS.
  tls: { classes: /(^|_)(tls|ssl|https|quic|http3)(_|$)/, name: 'TLS and QUIC' },
  ipsec: { classes: /(^|_)(ipsec|esp|vpn)(_|$)/, name: 'IPsec' },
};

/** Of the bits, those in classes that the service applies to. */
export function shareInMix(mix: Mix, kind: ServiceKind): number {
  const own = mix.classes.filter(({ definition }) => TRAFFIC[kind].classes.test(classKey(definition.name)));
  return Math.min(
    1,
    sumBy(own, (mixClass) => shareOf(mixClass, mix, 'bytes')),
  );
}

export interface ServiceUse {
  kind: ServiceKind;
  label: string;
  /** Of the bits. */
  share: number;
  /** `null` where the sheet does not tell. */
  rate: Figure | null;
  assumption: Notice;
}

export function serviceRate({ ceilings, datasheet }: Sheet, kind: ServiceKind): Figure | null {
  const claim = datasheet?.[`${kind}BitsPerSecond`];
  return ceilings[`${kind}BitsPerSecond`] ?? (claim ? { value: claim, origin: 'derived', note: null } : null);
}

/** A stated share holds for any sheet. Without one, a configuration that has the service on applies it to all that it can. */
export function servicesOf(sheet: Sheet, mix: Mix, scenario: Scenario): ServiceUse[] {
  return SERVICE_KINDS.flatMap((kind) => {
    const stated = scenario[`${kind}Share`];
    if (stated === 0 || (stated === null && !sheet.features.includes(kind))) return [];
    const share = stated ?? shareInMix(mix, kind);
    const label = CLAIM_LABELS[`${kind}BitsPerSecond`];
    const message = `The ${label} rate applies to ${formatPercent(share)} of the bits${stated === null ? `: all of its ${TRAFFIC[kind].name}` : ''}.`;
    const use = { kind, label, share, rate: serviceRate(sheet, kind), assumption: { code: `${kind}-share`, message } };
    return share > 0 ? use : [];
  });
}

/** What is asked of the device that its sheet has no figure for. Measured costs hold all that was on at the time. */
export function missingFigureWarnings(sheet: PricedSheet, services: readonly ServiceUse[]): Notice[] {
  const { derivation, features } = sheet;
  const unrated = services.filter(
    ({ kind, rate }) => rate === null && (derivation !== null || !features.includes(kind)),
  );
  const inspection = derivation && unclaimedInspection(sheet);
  return [...(inspection ? [inspection] : []), ...unrated.map(({ label }) => label)].map((label) => ({
    code: 'missing-figure',
    message: `The sheet has no figure for ${label}, which is left out. So the capacity is an upper bound.`,
  }));
}
