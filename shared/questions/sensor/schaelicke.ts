/**
 * Schaelicke et al. 2003 measured the most header rules H(s) and payload rules P(s) at payload size s. Ours:
 *
 *     utilisation = L × max(1, h / H(s) + p / P(s))
 *
 * for h header rules and p payload rules, where L is the offered packet rate over the tested one.
 */
import { interpolate } from '../../base/statistics';
import { LAYER_1_EXTRA_BYTES, MIN_FRAME_BYTES, TYPED_HEADER_BYTES } from '../../traffic/framing';
import type { Envelope, EnvelopePoint, RuleCounts, ScoredPoint, SensorCapacity } from './schema';

/** Section 2.2: over this share of the time went to interrupts and system calls, whatever the rules. */
export const KERNEL_SHARE = 0.45;

/** Section 3.2: the smallest packets came at about this rate, which is short of the line rate. */
const SMALL_PACKET_TEST = { linkBitsPerSecond: 100e6, payloadBytes: 64, packetsPerSecond: 64_000 };

/** Sections 3.3 and 3.4. */
export const PLATFORM_EFFECTS: SensorCapacity['platformEffects'] = [
  {
    change: 'linux',
    headerRules: { lowFraction: 0.05, highFraction: 0.38 },
    payloadRules: { lowFraction: 0.034, highFraction: 0.14 },
  },
  {
    change: 'second-cpu',
    headerRules: { lowFraction: 0.076, highFraction: 0.16 },
    payloadRules: { lowFraction: 0.05, highFraction: 0.15 },
  },
];

export type RuleLimits = Pick<EnvelopePoint, 'maxHeaderRules' | 'maxPayloadRules'>;

/** An envelope with the packet rate of each test, by rising size. */
export interface ScoredEnvelope {
  linkBitsPerSecond: number;
  points: ScoredPoint[];
}

function usualPacketRate(linkBitsPerSecond: number, payloadBytes: number): number {
  const test = SMALL_PACKET_TEST;
  const isPapers = linkBitsPerSecond === test.linkBitsPerSecond && payloadBytes === test.payloadBytes;
  return isPapers ? test.packetsPerSecond : lineRate(linkBitsPerSecond, payloadBytes);
}

/** Adds the normalised scores of section 3.2. */
export function scored({ linkBitsPerSecond, points }: Envelope): ScoredEnvelope {
  const withScores = points.map((point): ScoredPoint => {
    const packetsPerSecond = point.packetsPerSecond ?? usualPacketRate(linkBitsPerSecond, point.payloadBytes);
    return {
      ...point,
      packetsPerSecond,
      packetRateOrigin: point.packetsPerSecond === null ? 'assumed' : 'measured',
      headerRulePacketsPerSecond: point.maxHeaderRules * packetsPerSecond,
      payloadRuleBytesPerSecond: point.maxPayloadRules * packetsPerSecond * point.payloadBytes,
    };
  });
  return { linkBitsPerSecond, points: withScores.toSorted((a, b) => a.payloadBytes - b.payloadBytes) };
}

/** A zero in both tables. */
export function losesWithoutRules({ maxHeaderRules, maxPayloadRules }: RuleLimits): boolean {
  return maxHeaderRules === 0 && maxPayloadRules === 0;
}

/** The sizes above every one at which it lost packets with no rules. */
export function sustainedPoints({ points }: ScoredEnvelope): ScoredPoint[] {
  return points.slice(points.findLastIndex(losesWithoutRules) + 1);
}

function between(
  points: readonly ScoredPoint[],
  payloadBytes: number,
  valueOf: (point: ScoredPoint) => number,
): number {
  return interpolate(
    points.map((point) => ({ x: point.payloadBytes, y: valueOf(point) })),
    payloadBytes,
  );
}

/** Between measured sizes, it is the share of the line rate that is interpolated. */
export function testedPacketRate({ linkBitsPerSecond: link, points }: ScoredEnvelope, payloadBytes: number): number {
  const share = between(points, payloadBytes, (point) => point.packetsPerSecond / lineRate(link, point.payloadBytes));
  return share * lineRate(link, payloadBytes);
}

/** H(s) and P(s). `null` below the smallest size at which the sensor sustained any rule. */
export function ruleLimits(envelope: ScoredEnvelope, payloadBytes: number): RuleLimits | null {
  const points = sustainedPoints(envelope);
  const [smallest, largest] = [points[0], points.at(-1)];
  if (!smallest || !largest || payloadBytes < smallest.payloadBytes) return null;
  // Larger packets than were measured put more payload on the link, and the sensor is not taken to search any faster.
  const bytesPerSecond = payloadBytes * testedPacketRate(envelope, payloadBytes);
  return {
    maxHeaderRules: between(points, payloadBytes, ({ maxHeaderRules }) => maxHeaderRules),
    maxPayloadRules:
      payloadBytes > largest.payloadBytes
        ? largest.payloadRuleBytesPerSecond / bytesPerSecond
        : between(points, payloadBytes, ({ maxPayloadRules }) => maxPayloadRules),
  };
}

/** h / H + p / P. Infinite for rules of a kind that the sensor sustained none of. */
export function ruleLoad({ headerRules, payloadRules }: RuleCounts, limits: RuleLimits): number {
  return (
    (headerRules ? headerRules / limits.maxHeaderRules : 0) + (payloadRules ? payloadRules / limits.maxPayloadRules : 0)
  );
}

/** The rules take all the time, yet fewer of them free none: only the point of loss was measured. */
export function cautiousUtilisation(linkLoad: number, rules: number): number {
  return linkLoad * Math.max(1, rules);
}

export function hopefulUtilisation(linkLoad: number, rules: number): number {
  return linkLoad * (KERNEL_SHARE + (1 - KERNEL_SHARE) * rules);
}

/** The rule load at which the cautious end reaches `utilisation`. `null` where it starts above that. */
export function cautiousRuleLoad(linkLoad: number, utilisation = 1): number | null {
  return linkLoad > utilisation ? null : utilisation / linkLoad;
}

/** The rule load at which the hopeful end reaches 100%. */
export function hopefulRuleLoad(linkLoad: number): number {
  return Math.max(0, (1 / linkLoad - KERNEL_SHARE) / (1 - KERNEL_SHARE));
}

/** The packets a second that fill a link. The paper's were TCP, and we give them the headers of a typed mix. */
export function lineRate(
  linkBitsPerSecond: number,
  payloadBytes: number,
  headerBytes: number = TYPED_HEADER_BYTES.tcp,
): number {
  return linkBitsPerSecond / (8 * (Math.max(MIN_FRAME_BYTES, payloadBytes + headerBytes) + LAYER_1_EXTRA_BYTES));
}
