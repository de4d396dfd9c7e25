/** A device's configurations: what is switched on in each, and how a datasheet's row divides into them. */
import { compact } from '../base/collections';
import { formatList } from '../base/format';
import { LIMITS } from '../base/limits';
import { hasFirewallClaim, inspectionLevel, INSPECTIONS, type Inspection } from './claims';
import { isFromLab } from './costs';
import { FEATURES, type Feature, type Sheet } from './sheet';

export const FEATURE_LABELS: Record<Feature, string> = {
  firewall: 'Firewall',
  ips: 'IPS',
  ngfw: 'NGFW',
  threat: 'Threat protection',
  tls: 'TLS decryption',
  ipsec: 'IPsec',
};

export function featureList(features: readonly Feature[]): string {
  return formatList(features.map((feature) => FEATURE_LABELS[feature]));
}

const SPELLINGS: Record<Feature, RegExp> = {
  firewall: /^(stateful )?(firewall|fw)( only)?$/,
  ips: /\b(ng)?ips\b|intrusion/,
  ngfw: /\bngfw\b|next.gen/,
  threat: /\b(threat|utm)\b/,
  tls: /\b(tls|ssl|decrypt\w*)\b(?!.vpn)/,
  ipsec: /\b(ipsec|vpn)\b/,
};
const OFF = String.raw`\b(?:off|disabled|deactivated|inactive|bypassed|excluded|optional|unlicen[cs]ed)\b`;
const WITHOUT = String.raw`\b(?:no|non|not|without|w/o|excl|excluding|except|minus)\b`;
/** A slash or "and" ends a clause only after a denial: "IPS / TLS off" denies both. */
const CLAUSE_END = new RegExp(String.raw`[,;+()]|\b(?:with|but|on|enabled)\b|(?<=${OFF}|[:=] ?no)\s*(?:[/&|]|and\b)`);
/** "TLS off" and "TLS: no" deny their whole clause, and "without TLS" the rest of it. */
const DENIAL = new RegExp(String.raw`^.*(?:${OFF}.*|\b(?:no|none|false|not \w+ed)\s*$)|${WITHOUT}.*`);

function clausesOf(configuration: string | null): string[] {
  return (configuration ?? '').toLowerCase().replaceAll('_', ' ').trim().split(CLAUSE_END);
}

function featuresIn(clauses: readonly string[]): Feature[] {
  return FEATURES.filter((feature) => SPELLINGS[feature].test(clauses.join(',')));
}

/** What a name says is on: threat protection alone, in "Threat protection without TLS". */
export function featuresNamed(configuration: string | null): Feature[] {
  return featuresIn(clausesOf(configuration).map((clause) => clause.replace(DENIAL, '')));
}

/** What a name says is off. */
export function featuresDenied(configuration: string | null): Feature[] {
  return featuresIn(clausesOf(configuration).map((clause) => DENIAL.exec(clause)?.[0] ?? ''));
}

/** In their standard order, and with the lighter inspections that a heavier one includes. */
export function completed(features: readonly Feature[]): Feature[] {
  const all = [...features, ...INSPECTIONS.slice(0, inspectionLevel(features) + 1)];
  return FEATURES.filter((feature) => all.includes(feature));
}

/** What a name would switch on beyond these features. */
export function featuresBeyond(features: readonly Feature[], configuration: string | null): Feature[] {
  const listed = completed(['firewall', ...features]);
  return featuresNamed(configuration).filter((feature) => !listed.includes(feature));
}

export function isSensor({ datasheet }: Pick<Sheet, 'datasheet'>): boolean {
  return datasheet?.notOffered?.includes('firewall') ?? false;
}

/** An IPS sensor's datasheet gives a large-packet figure too, so a claim alone does not make a firewall. */
function claimsToBeFirewall(sheet: Sheet): boolean {
  return hasFirewallClaim(sheet) && !isSensor(sheet);
}

/** One configuration of a datasheet. It keeps every figure, since what a service costs depends on the others. */
function configured(sheet: Sheet, feature: Feature, inspection: Inspection | undefined): Sheet {
  const label = FEATURE_LABELS[feature];
  const prefix = sheet.configuration?.slice(0, LIMITS.nameLength - label.length - 2);
  const base: Feature[] = claimsToBeFirewall(sheet) ? ['firewall'] : [];
  return {
    ...sheet,
    configuration: prefix === undefined ? label : `${prefix}, ${label}`,
    features: completed([...base, feature, ...(inspection ? [inspection] : [])]),
  };
}

/**
 * A datasheet's row stands for several sheets: the firewall alone, and one for each inspection figure. A sheet with
 * costs, or one that says what is on, is one configuration already.
 */
export function configurationsOf(sheet: Sheet): Sheet[] {
  const { datasheet } = sheet;
  const isFirewall = sheet.firewall !== null || (!sheet.ips && claimsToBeFirewall(sheet));
  const stated = [...sheet.features, ...featuresNamed(sheet.configuration)];
  // A lab report's costs are those of a whole firewall, which may have inspected nothing.
  const inspecting = isFromLab(sheet.ips) ? 'firewall' : 'ips';
  const engines = compact<Feature>([isFirewall && 'firewall', sheet.ips && inspecting]);
  const single = { ...sheet, features: completed([...engines, ...stated]) };
  if (!datasheet || sheet.firewall || sheet.ips || stated.length > 0) return [single];

  const inspections = INSPECTIONS.filter((feature) => datasheet[`${feature}BitsPerSecond`] !== null);
  const [lightest] = inspections;
  const decrypts = datasheet.tlsBitsPerSecond !== null && (isFirewall || lightest !== undefined);
  const denied = featuresDenied(sheet.configuration);
  const further = [
    ...inspections.map((feature) => configured(sheet, feature, feature)),
    ...(decrypts ? [configured(sheet, 'tls', lightest)] : []),
  ].filter(({ features }) => !features.some((feature) => denied.includes(feature)));
  if (further.length === 0 && (!isFirewall || sheet.configuration !== null)) return [single];
  return [...(isFirewall ? [configured(sheet, 'firewall', undefined)] : []), ...further];
}
