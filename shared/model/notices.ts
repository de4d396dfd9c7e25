/** What a prediction says about its inputs, beside what each engine and ceiling says for itself. */
import { memoised } from '../base/collections';
import { formatBitRate, formatList, formatNumber, formatPercent } from '../base/format';
import { when } from '../base/notice';
import type { Notice } from '../base/schema';
import type { Sheet } from '../devices/sheet';
import { TYPED_HEADER_BYTES } from '../traffic/framing';
import { mixOf, presentClasses, totalShare, type Mix, type MixClass } from '../traffic/mix';
import type { Profile } from '../traffic/profile';
import { DEFAULT_ACKS_PER_DATA_PACKET, DEFAULT_SEGMENT_BYTES, TCP_OPEN_CLOSE_PACKETS } from '../traffic/typed-flow';
import { LONG_FLOW_SECONDS } from './ceilings';
import type { PricedSheet } from './datasheet/derive';
import type { Prediction } from './prediction';
import type { Scenario } from './scenario';

/** The most payload that a 1500-byte packet holds. */
const MAX_SEGMENT_BYTES = 1460;
/** Rates that people have rounded may differ by this much and still mean the same. */
const RATE_TOLERANCE = 1.02;

function aboutClasses(
  mix: Mix,
  applies: (mixClass: MixClass) => boolean,
  code: string,
  message: (names: string) => string,
): Notice[] {
  const names = presentClasses(mix)
    .filter(applies)
    .map(({ definition }) => definition.name);
  return when(names.length > 0, code, () => message(formatList(names)));
}

function assumes(...fields: string[]): (mixClass: MixClass) => boolean {
  return ({ definition, buckets }) =>
    definition.typed !== null && buckets.some(({ assumed }) => fields.some((field) => assumed.includes(field)));
}

/** "controlPackets" reads "control packets". */
function inWords(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

function wordTrafficAssumptions(profile: Profile, mix: Mix): Notice[] {
  const shares = totalShare(profile);
  const estimated = presentClasses(mix).flatMap(
    ({ definition }) => definition.buckets?.flatMap((b) => b.assumed) ?? [],
  );
  return [
    ...when(
      profile.mixBy !== 'rate' && Math.abs(shares - 1) > 0.001 && Math.abs(shares - 100) > 0.1,
      'shares-normalised',
      'The shares do not add up to 100%, so they were scaled until they do.',
    ),
    ...aboutClasses(
      mix,
      assumes('segmentBytes'),
      'segment-size',
      (names) => `A full data packet of ${names} is taken to carry ${DEFAULT_SEGMENT_BYTES} bytes.`,
    ),
    ...aboutClasses(
      mix,
      assumes('controlPackets'),
      'control-packets',
      (names) =>
        `A flow of ${names} is taken to have ${TCP_OPEN_CLOSE_PACKETS} control packets to open and close, plus ` +
        `acknowledgements: ${DEFAULT_ACKS_PER_DATA_PACKET} per data packet unless the mix says otherwise.`,
    ),
    ...aboutClasses(
      mix,
      assumes('frameBytes', 'payloadBytes'),
      'header-size',
      (names) =>
        `A frame of ${names} is taken to be its payload plus ${TYPED_HEADER_BYTES.tcp} bytes for TCP, ` +
        `or ${TYPED_HEADER_BYTES.udp} for UDP.`,
    ),
    ...aboutClasses(
      mix,
      ({ definition }) => definition.buckets?.some(({ assumed }) => assumed.length > 0) ?? false,
      'estimated-work',
      (names) =>
        `For ${names}, the source could not tell these, so they are estimates: ${formatList(estimated.map(inWords))}.`,
    ),
    ...aboutClasses(
      mix,
      ({ definition }) => definition.transport === 'other',
      'priced-like-udp',
      (names) => `Traffic that is neither TCP nor UDP (${names}) is priced like UDP.`,
    ),
    ...aboutClasses(
      mix,
      ({ buckets }) => buckets.some(({ midStream }) => midStream),
      'mid-stream',
      (names) => `Some flows of ${names} began before the capture. They pay no set-up, and do not count as new flows.`,
    ),
  ];
}

const wholeTrafficAssumptions = memoised((profile: Profile) => wordTrafficAssumptions(profile, mixOf(profile)));

export function trafficAssumptions(profile: Profile, mix: Mix): Notice[] {
  return mix === mixOf(profile) ? wholeTrafficAssumptions(profile) : wordTrafficAssumptions(profile, mix);
}

/** A firewall does not care how packets divide into control and data, but an IPS's cost hangs on it. */
function implausibleSplit(mix: Mix): Notice[] {
  return aboutClasses(
    mix,
    (mixClass) =>
      assumes('controlPackets')(mixClass) &&
      assumes('payloadBytes')(mixClass) &&
      mixClass.perFlow.payloadBytes > mixClass.perFlow.dataPackets * MAX_SEGMENT_BYTES,
    'implausible-split',
    (names) =>
      `The payload of ${names} does not fit in the data packets left after the assumed control packets, so the ` +
      'IPS figure may be too hopeful. Give the number of control packets.',
  );
}

export function inputWarnings(sheet: Sheet, mix: Mix, scenario: Scenario): Notice[] {
  const ownRate = mix.bitsPerSecond ?? 0;
  return [
    ...when(
      scenario.sizeFor === null && ownRate > (scenario.demandBitsPerSecond ?? Infinity) * RATE_TOLERANCE,
      'demand-below-mix',
      () =>
        `The mix's flow rates come to ${formatBitRate(ownRate)}, above the stated demand. The verdict is for the demand.`,
    ),
    ...when(
      !sheet.firewall && scenario.firewallRules,
      'rules-ignored',
      'The firewall rule count changes nothing, because this sheet has no firewall rates.',
    ),
    ...(sheet.ips ? implausibleSplit(mix) : []),
  ];
}

export function growthWarnings({ yearlyGrowth }: Scenario, demand: Prediction['demand']): Notice[] {
  return when(
    yearlyGrowth && !demand,
    'growth-ignored',
    'The growth gives no dates, because there is no demand to grow. State the demand.',
  );
}

/** A cost per flow is fitted to connections that complete, and holds work that a bare SYN never causes. */
export function floodCostWarnings({ ips, derivation }: PricedSheet, hasFlood: boolean): Notice[] {
  return when(
    hasFlood && !derivation && ips?.classes.some(({ perFlowSeconds }) => perFlowSeconds?.value),
    'flood-cost-cautious',
    'The sheet has no cost for a bare SYN, so each is charged what a whole new connection costs the IPS. ' +
      'The real device may withstand a much larger flood, even beyond the range.',
  );
}

export function deviceAssumptions(sheet: PricedSheet, { synFloodPerSecond }: Scenario): Notice[] {
  const { portBitsPerSecond, concurrentSessions } = sheet.ceilings;
  const unchecked = [
    ...(portBitsPerSecond ? [] : ['port rate']),
    ...(concurrentSessions ? [] : ['session table size']),
  ];
  const synCosts = [
    ...(sheet.firewall ? ['a TCP first packet in the firewall'] : []),
    ...(sheet.ips ? ['the dearest control packet in the IPS, with any cost of a new flow'] : []),
  ];
  return [
    ...when(
      sheet.firewall && sheet.ips && !sheet.derivation,
      'costs-add',
      'The firewall and the IPS share one processor and both see every packet, so their costs add up.',
    ),
    ...when(
      synFloodPerSecond,
      'syn-flood',
      () =>
        `Each of the flood's ${formatNumber(synFloodPerSecond ?? 0)} SYNs a second costs ${formatList(synCosts)}. ` +
        'No flood protection is allowed for.',
    ),
    ...when(
      unchecked.length > 0,
      'ceilings-unknown',
      `The sheet gives no ${unchecked.join(' or ')}, so no such limit is applied.`,
    ),
  ];
}

export function lowerBoundWarning(lastResortShare: number): Notice {
  return {
    code: 'lower-bound',
    message:
      `${formatPercent(lastResortShare, 2)} of the cost is for traffic that the sheet does not price, so the figure ` +
      'is a cautious lower bound. Ask the vendor for the costs of those classes.',
  };
}

export const UNDATED_FLOWS_WARNING: Notice = {
  code: 'undated-flows',
  message:
    'The session table fills first even though flows of unknown duration count as instant, so the real capacity is ' +
    `lower. The low end of the range takes them to last ${LONG_FLOW_SECONDS} s. Give each class's duration.`,
};
