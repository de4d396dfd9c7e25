/** The limits beside processing time: ports, session table, TLS, IPsec and a datasheet's own figure. All are ours. */
import { keysOf, memoised, sumBy } from '../base/collections';
import { weakestOrigin, type Notice, type Origin } from '../base/schema';
import type { Sheet } from '../devices/sheet';
import type { Transport } from '../traffic/classes';
import { LAYER_1_EXTRA_BYTES, MIN_FRAME_BYTES } from '../traffic/framing';
import { packetsOf, type Mix } from '../traffic/mix';
import type { Bucket } from '../traffic/profile';
import { TIMEOUTS, UDP_STREAM_AFTER_SECONDS, type Timeouts } from '../traffic/timeouts';
import { claimedBitRate, type PricedSheet } from './datasheet/derive';
import type { LimitKind } from './prediction';
import type { Scenario } from './scenario';
import { servicesOf } from './services';

export interface Ceiling {
  kind: LimitKind;
  flowsPerSecond: number;
  origin: Origin;
  /** Set where something unknown could lower it: how far, by a cautious assumption. */
  lowFlowsPerSecond?: number;
  assumptions: Notice[];
}

/** What a flood leaves of the ports' rate, in bits a second at layer 1. Infinite where the sheet gives none. */
export function portRoom({ ceilings }: Sheet, flood: number): number {
  const floodBits = flood * 8 * (MIN_FRAME_BYTES + LAYER_1_EXTRA_BYTES);
  return Math.max(0, (ceilings.portBitsPerSecond?.value ?? Infinity) - floodBits);
}

/** What a flood leaves of the session table. Infinite where the sheet gives no size. */
export function tableRoom({ ceilings, timeouts }: Sheet, flood: number): number {
  const floodSessions = flood * (timeouts ?? TIMEOUTS.default).tcpHalfOpenSeconds;
  return Math.max(0, (ceilings.concurrentSessions?.value ?? Infinity) - floodSessions);
}

function ports(mix: Mix, room: number, origin: Origin): Ceiling {
  const bitsPerFlow = 8 * (mix.perFlow.frameBytes + LAYER_1_EXTRA_BYTES * packetsOf(mix.perFlow));
  const message =
    "The port rate is taken as the total for both directions, and it also carries each frame's preamble and gap.";
  return {
    kind: 'ports',
    flowsPerSecond: room / bitsPerFlow,
    origin: weakestOrigin(origin, 'derived'),
    assumptions: [{ code: 'port-rate', message }],
  };
}

/** The shares of a bucket's sessions that wait for each timeout after their last packet. */
function waitsOf({ endings, midStream, durationSeconds }: Bucket, transport: Transport): Partial<Timeouts> {
  // These flows are a standing load. They do not arrive and leave at the flow rate.
  if (midStream) return {};
  if (transport !== 'tcp')
    return (durationSeconds ?? 0) > UDP_STREAM_AFTER_SECONDS ? { udpStreamSeconds: 1 } : { udpSeconds: 1 };
  const { timedOut = 0, unanswered = 0 } = endings ?? {};
  return {
    tcpEstablishedSeconds: timedOut,
    tcpHalfOpenSeconds: unanswered,
    tcpClosedSeconds: Math.max(0, 1 - timedOut - unanswered),
  };
}

/** What the mean flow of a mix asks of any session table. */
const stayOf = memoised(({ classes }: Mix) => {
  const flows = classes.flatMap(({ flowShare, buckets, definition }) =>
    buckets.map((bucket) => ({
      share: flowShare * bucket.share,
      seconds: bucket.durationSeconds,
      waits: waitsOf(bucket, definition.transport),
    })),
  );
  return {
    durationSeconds: sumBy(flows, ({ share, seconds }) => share * (seconds ?? 0)),
    undatedShare: sumBy(flows, ({ share, seconds }) => (seconds === null ? share : 0)),
    waits: keysOf(TIMEOUTS.default).map((timeout) => ({
      timeout,
      share: sumBy(flows, ({ share, waits }) => share * (waits[timeout] ?? 0)),
    })),
  };
});

const DEFAULT_TIMEOUTS: Notice = {
  code: 'default-timeouts',
  message: "The sheet gives no session timeouts, so the session table's use is worked out with the default ones.",
};
const NO_DURATIONS: Notice = {
  code: 'unknown-durations',
  message: 'Some flow durations are unknown and left out, so the session table may fill sooner than shown.',
};

/** Little's law: sessions in the table = flows/s × (duration + the wait that follows). */
export function heldSecondsOf(mix: Mix, sheet: Sheet): number {
  const timeouts = sheet.timeouts ?? TIMEOUTS.default;
  const { durationSeconds, waits } = stayOf(mix);
  return durationSeconds + sumBy(waits, ({ timeout, share }) => share * timeouts[timeout]);
}

/** Ours: what the low end of a range takes a flow of unknown duration to last. The site mixes' means are under 30 s. */
export const LONG_FLOW_SECONDS = 120;

function sessionTable(mix: Mix, sheet: Sheet, room: number, heldSeconds: number, origin: Origin): Ceiling {
  const undated = stayOf(mix).undatedShare;
  const lacksDurations = undated > 0;
  const assumptions = [...(sheet.timeouts ? [] : [DEFAULT_TIMEOUTS]), ...(lacksDurations ? [NO_DURATIONS] : [])];
  return {
    kind: 'session-table',
    flowsPerSecond: room / heldSeconds,
    origin: weakestOrigin(origin, assumptions.length > 0 ? 'assumed' : 'derived'),
    lowFlowsPerSecond: lacksDurations ? room / (heldSeconds + undated * LONG_FLOW_SECONDS) : undefined,
    assumptions,
  };
}

/** The ceilings that hold for the bits of a mix, whatever its flows do. */
export function bitRateCeilings(sheet: PricedSheet, mix: Mix, scenario: Scenario): Ceiling[] {
  const { frameBytes } = mix.perFlow;
  const at = (kind: LimitKind, bitsPerSecond: number, origin: Origin, assumptions: Notice[]): Ceiling => ({
    kind,
    flowsPerSecond: bitsPerSecond / (8 * frameBytes),
    origin: weakestOrigin(origin, 'derived'),
    assumptions,
  });
  const portRate = sheet.ceilings.portBitsPerSecond;
  const claimed = sheet.derivation ? claimedBitRate(sheet.derivation, frameBytes / packetsOf(mix.perFlow)) : Infinity;
  return [
    ...(portRate ? [ports(mix, portRoom(sheet, scenario.synFloodPerSecond ?? 0), portRate.origin)] : []),
    ...servicesOf(sheet, mix, scenario).flatMap(({ kind, share, rate, assumption }) =>
      rate ? at(kind, rate.value / share, rate.origin, [assumption]) : [],
    ),
    at('datasheet', claimed, 'derived', []),
  ].filter(isReachable);
}

/** Flows that hold no session for any time never fill the table, for one. */
function isReachable({ flowsPerSecond }: Ceiling): boolean {
  return flowsPerSecond < 1e30;
}

export function ceilingsOf(
  sheet: PricedSheet,
  mix: Mix,
  scenario: Scenario,
  heldSeconds = heldSecondsOf(mix, sheet),
): Ceiling[] {
  const tableSize = sheet.ceilings.concurrentSessions;
  const room = tableRoom(sheet, scenario.synFloodPerSecond ?? 0);
  const table = tableSize ? [sessionTable(mix, sheet, room, heldSeconds, tableSize.origin)] : [];
  return [...bitRateCeilings(sheet, mix, scenario), ...table.filter(isReachable)];
}
