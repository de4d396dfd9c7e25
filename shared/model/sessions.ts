/** How long flows stay in a session table (ours). Little's law: sessions = flows/s × (duration + the wait that follows). */
import { keysOf, memoised, sumBy } from '../base/collections';
import type { Sheet } from '../devices/sheet';
import type { Transport } from '../traffic/classes';
import type { Mix } from '../traffic/mix';
import type { Bucket } from '../traffic/profile';
import { TIMEOUTS, UDP_STREAM_AFTER_SECONDS, type Timeouts } from '../traffic/timeouts';

/** What the low end of a range takes a flow of unknown duration to last. The site mixes' means are under 30 s. */
export const LONG_FLOW_SECONDS = 120;

export function timeoutsOf({ timeouts }: Sheet): Timeouts {
  return timeouts ?? TIMEOUTS.default;
}

/** The shares of a bucket's sessions that wait for each timeout after their last packet. */
function waitsOf({ endings, midStream, durationSeconds }: Bucket, transport: Transport): Partial<Timeouts> {
  // These flows were there all along. They do not arrive and leave at the flow rate.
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

/** The lifetime of a mix's mean flow, apart from any device's timeouts. */
const lifetimeOf = memoised(({ classes }: Mix) => {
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

/** How long the mean flow holds a session. An unknown duration counts as 0. */
export function heldSecondsOf(mix: Mix, sheet: Sheet): number {
  const timeouts = timeoutsOf(sheet);
  const { durationSeconds, waits } = lifetimeOf(mix);
  return durationSeconds + sumBy(waits, ({ timeout, share }) => share * timeouts[timeout]);
}

/** Of the flows, those whose duration is unknown. */
export function undatedShareOf(mix: Mix): number {
  return lifetimeOf(mix).undatedShare;
}
