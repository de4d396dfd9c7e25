/** The settings that move a result. They are entered once for a whole plan, so every answer names them beside its figure. */
import { formatCount, formatList, formatNumber, formatPercent } from '../base/format';
import type { Scenario } from '../model/scenario';
import { knownFacts, type Block, type Facts } from './blocks';
import { clip, FRONT_LINE_LENGTH } from './clip';

export const CONDITIONS_LABEL = 'Worked out with';

export function tuningFacts({ instances, depthBytes, ipsRules, bypass }: Scenario): Facts {
  return knownFacts([
    ['IPS instances', instances !== null && formatNumber(instances)],
    ['Inspection depth', depthBytes !== null && formatCount(depthBytes, 'byte')],
    ['IPS rules', ipsRules !== null && formatNumber(ipsRules)],
    [
      'Bypassed',
      bypass.length > 0 && formatList(bypass.map((entry) => `${formatPercent(entry.share)} of ${entry.class}`)),
    ],
  ]);
}

export function conditionFacts(scenario: Scenario): Facts {
  const { firewallRules, synFloodPerSecond, tlsShare, ipsecShare } = scenario;
  return knownFacts([
    ['Firewall rules', firewallRules !== null && formatNumber(firewallRules)],
    ['SYN flood', synFloodPerSecond !== null && `${formatNumber(synFloodPerSecond)} a second`],
    ['Decrypted', tlsShare !== null && `${formatPercent(tlsShare)} of the bits`],
    ['Through IPsec', ipsecShare !== null && `${formatPercent(ipsecShare)} of the bits`],
    ...tuningFacts(scenario),
  ]);
}

/** "SYN flood: 500 a second. IPS instances: 2.", or empty. */
export function conditionsText(scenario: Scenario): string {
  const sentences = conditionFacts(scenario).map(([label, value]) => `${label}: ${value}.`);
  return clip(sentences.join(' '), FRONT_LINE_LENGTH);
}

export function conditionBlocks(scenario: Scenario): Block[] {
  const text = conditionsText(scenario);
  return text ? [{ type: 'facts', facts: [[CONDITIONS_LABEL, text]] }] : [];
}
