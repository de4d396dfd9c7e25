/** Makes a profile of the sessions that an import found. */
import { sumBy } from '../../base/collections';
import { FORMAT_VERSION } from '../../base/limits';
import type { Notice, Origin } from '../../base/schema';
import type { Transport } from '../../traffic/classes';
import type { Observed, Profile, TrafficClass } from '../../traffic/profile';
import type { ImportSettings } from '../settings';
import type { HashTally } from './hash-tally';
import { gapWarning, partialFlowWarnings, shortSampleWarning } from './sample-warnings';
import type { SessionTally } from './tally';
import { timeSeriesOf, type Span } from './time-series';
import type { Timeline } from './timeline';

export const NOTHING_OBSERVED: Observed = {
  records: null,
  packets: null,
  bytes: null,
  durationSeconds: null,
  tcpFlows: null,
  udpFlows: null,
  otherFlows: null,
  tcpPackets: null,
  udpPackets: null,
  otherPackets: null,
  nonIpPackets: null,
  tcpSynPackets: null,
  tcpZeroPayloadPackets: null,
  tcpFirstPackets: null,
  udpFirstPackets: null,
};

/** Longer than pcap's 32-bit clock can count. */
export const MAX_DURATION_SECONDS = 1e10;

/** A double holds an epoch time to the microsecond, and a time since the start of a capture to the nanosecond. */
export function durationOf({ fromSeconds, toSeconds }: Span): number | null {
  return toSeconds >= fromSeconds ? Number((toSeconds - fromSeconds).toFixed(fromSeconds > 1e6 ? 6 : 9)) : null;
}

/** What a reader found. */
export interface Findings {
  source: string;
  tally: SessionTally;
  hashes: HashTally;
  timeline: Timeline;
  /** Whether the work was put at its packets' own times, or spread over each flow. */
  timing: 'measured' | 'derived';
  /** The time that the rates are taken over. Without one there are only shares. */
  span: Span;
  origin: Origin;
  /** The fields of a bucket that the source could not tell. */
  assumed: (transport: Transport) => string[];
  observed: Observed;
  warnings: Notice[];
}

type Description = Pick<Profile, 'source' | 'mixBy' | 'classes' | 'observed' | 'timeSeries' | 'warnings'> &
  Partial<Pick<Profile, 'hashBuckets'>>;

export function importedProfile(name: string, settings: ImportSettings, description: Description): Profile {
  const { source, mixBy, classes, observed, timeSeries, hashBuckets = null, warnings } = description;
  return {
    formatVersion: FORMAT_VERSION,
    kind: 'traffic-profile',
    name,
    source,
    mixBy,
    classes,
    observed,
    importSettings: settings,
    warnings,
    timeSeries,
    hashBuckets,
  };
}

export function profileOf(name: string, settings: ImportSettings, findings: Findings): Profile {
  const { source, span, origin, observed } = findings;
  const classes = findings.tally.classes();
  const seconds = durationOf(span);
  const allFlows = sumBy(classes, ({ flows }) => flows);
  const timeSeries = timeSeriesOf(findings.timeline, span, {
    classes,
    origin: findings.timing,
    hasOpenSessions: settings.timeouts !== 'none',
  });
  return importedProfile(name, settings, {
    source,
    mixBy: seconds ? 'rate' : 'flows',
    classes: classes.map(({ name: className, transport, flows, buckets }): TrafficClass => ({
      name: className,
      transport,
      share: seconds ? null : flows / allFlows,
      flowsPerSecond: seconds ? flows / seconds : null,
      origin,
      typed: null,
      buckets: buckets.map((bucket) => ({ ...bucket, assumed: findings.assumed(transport) })),
    })),
    observed,
    timeSeries,
    hashBuckets: findings.hashes.buckets(),
    warnings: [
      ...findings.warnings,
      ...shortSampleWarning(seconds),
      ...gapWarning(timeSeries),
      ...partialFlowWarnings(classes),
    ],
  });
}
