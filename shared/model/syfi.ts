/**
 * SyFi (Beyene 2014, chapter 2): a stateful firewall has one cost for each of four packet types.
 *
 *     capacity = 1 / Σ P_t C_t packets/s
 *
 * Here the sum is taken over a mean flow rather than a mean packet, so that it adds to an IPS's.
 */
import { memoised, sumBy } from '../base/collections';
import { formatCount } from '../base/format';
import { weakestOrigin, type Notice } from '../base/schema';
import type { Figure, FirewallCosts } from '../devices/costs';
import { packetsOf, type Mix } from '../traffic/mix';
import type { Work } from '../traffic/work';
import { charge, type Charge, type ChargeName, type EngineCost } from './engine';
import { ruleEffect } from './firewall-rules';

export const PACKET_TYPES = [
  { term: 'tcp-first', label: 'TCP first packets', cost: 'tcpFirstSeconds', standIn: 'udpFirstSeconds' },
  {
    term: 'tcp-subsequent',
    label: 'TCP subsequent packets',
    cost: 'tcpSubsequentSeconds',
    standIn: 'udpSubsequentSeconds',
  },
  { term: 'udp-first', label: 'UDP first packets', cost: 'udpFirstSeconds', standIn: 'tcpFirstSeconds' },
  {
    term: 'udp-subsequent',
    label: 'UDP subsequent packets',
    cost: 'udpSubsequentSeconds',
    standIn: 'tcpSubsequentSeconds',
  },
] as const;
type PacketType = (typeof PACKET_TYPES)[number];

export const [TCP_FIRST] = PACKET_TYPES;

function isFirst(type: PacketType): boolean {
  return type.term.endsWith('first');
}

const packetsByType = memoised((mix: Mix) =>
  memoised((type: PacketType) => {
    const classes = mix.classes.filter(
      ({ definition }) => (definition.transport === 'tcp') === type.term.startsWith('tcp'),
    );
    return sumBy(classes, ({ flowShare, perFlow }) => {
      const packets = isFirst(type) ? perFlow.firstPackets : Math.max(0, packetsOf(perFlow) - perFlow.firstPackets);
      return flowShare * packets;
    });
  }),
);

/** Packets of one type in the mean flow. Every transport but TCP counts as UDP. */
export function packetsOfType(mix: Mix, type: PacketType): number {
  return packetsByType(mix)(type);
}

/** C_t. A sheet that lacks one transport's figure lends it the other's. */
function unitCost(costs: FirewallCosts, type: PacketType): Figure {
  const own = costs[type.cost];
  if (own) return own;
  const standIn = costs[type.standIn];
  if (!standIn) throw new TypeError('A firewall lacks a cost. Parse the sheet with its schema first.');
  return { ...standIn, origin: 'assumed' };
}

function borrowedRate(type: PacketType): Notice {
  const [lacking, lender] = type.term.startsWith('tcp') ? ['TCP', 'UDP'] : ['UDP', 'TCP'];
  const rate = isFirst(type) ? 'session' : 'packet';
  const message = `The sheet has no ${lacking} ${rate} rate, so its ${lender} ${rate} rate is used instead.`;
  return { code: 'borrowed-rate', message };
}

/** Ours: only a packet of a session that has had no reply yet walks the rules. */
export function ruleWalkers({ firstPackets, unrepliedRepeats }: Work): number {
  return firstPackets + unrepliedRepeats;
}

export function syfi(mix: Mix, costs: FirewallCosts, rules: number | null): EngineCost {
  // A cost per rule takes the place of the factor on first packets.
  const perRule = rules ? costs.perRuleSeconds : null;
  const effect = ruleEffect(costs, unitCost(costs, TCP_FIRST).value, perRule ? 0 : rules);
  const withRules = (type: PacketType): Pick<Figure, 'value' | 'origin'> => {
    const { value, origin } = unitCost(costs, type);
    return isFirst(type)
      ? { value: value * effect.factor, origin: weakestOrigin(origin, effect.origin) }
      : { value, origin };
  };
  const types = PACKET_TYPES.filter((type) => packetsOfType(mix, type) > 0);
  const item = (term: Charge['term'], label: string): ChargeName => ({
    engine: 'firewall',
    term,
    unit: 'packets',
    label,
    classIndex: null,
    pricedAs: null,
  });
  const walk = { value: (rules ?? 0) * (perRule?.value ?? 0), origin: perRule?.origin ?? 'assumed' };
  const walking =
    walk.value > 0
      ? [charge(item('rules', `walking ${formatCount(rules ?? 0, 'rule')}`), ruleWalkers(mix.perFlow), walk)]
      : [];
  return {
    engine: 'firewall',
    charges: [
      ...types.map((type) => charge(item(type.term, type.label), packetsOfType(mix, type), withRules(type))),
      ...walking.filter(({ secondsPerFlow }) => secondsPerFlow > 0),
    ],
    synSeconds: withRules(TCP_FIRST).value + walk.value,
    lastResortSeconds: 0,
    assumptions: () => effect.assumptions,
    warnings: () => types.filter((type) => costs[type.cost] === null).map(borrowedRate),
  };
}
