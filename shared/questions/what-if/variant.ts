/** A copy of the question that can be changed freely, and that predicts as the original does until it is. */
import type { Sheet } from '../../devices/sheet';
import type { Subject } from '../../explain/answer';
import { predict } from '../../explain/predict';
import { assess } from '../../model/assess';
import { heldSecondsOf } from '../../model/ceilings';
import type { Prediction } from '../../model/prediction';
import type { Scenario } from '../../model/scenario';
import { mixOf, withClasses, type MixClass } from '../../traffic/mix';
import type { Profile } from '../../traffic/profile';
import { TIMEOUTS, type Timeouts } from '../../traffic/timeouts';

/** Its traffic is buckets with shares of the flows and no time series, and its demand, if any, is stated. */
export interface Variant extends Subject {
  /** The sessions that a recorded moment held, over those that its mix would hold if it lasted. Otherwise 1. */
  sessionFactor: number;
}

type ClassTraffic = Pick<MixClass, 'definition' | 'flowShare' | 'buckets'>;

export function trafficOf(profile: Profile, classes: readonly ClassTraffic[]): Profile {
  return withClasses(
    { ...profile, mixBy: 'flows' },
    classes.map(({ definition, flowShare, buckets }) => ({
      ...definition,
      share: flowShare,
      flowsPerSecond: null,
      typed: null,
      buckets,
    })),
  );
}

export function variantOf({ device, traffic, scenario }: Subject, demand: Prediction['demand']): Variant {
  const { mix, heldSeconds } = assess(device, traffic, scenario).sizing;
  const lastingSeconds = heldSecondsOf(mix, device);
  return {
    device,
    traffic: trafficOf(traffic, mix.classes),
    scenario: { ...scenario, sizeFor: null, demandBitsPerSecond: demand && Math.max(1, demand.bitsPerSecond) },
    sessionFactor: heldSeconds !== undefined && lastingSeconds > 0 ? heldSeconds / lastingSeconds : 1,
  };
}

export function withScenario<Asked extends Subject>(subject: Asked, change: Partial<Scenario>): Asked {
  return { ...subject, scenario: { ...subject.scenario, ...change } };
}

export function timeoutsOf({ timeouts }: Sheet): Timeouts {
  return timeouts ?? TIMEOUTS.default;
}

export function withTableSize(device: Sheet, resize: (sessions: number) => number): Sheet {
  const table = device.ceilings.concurrentSessions;
  const concurrentSessions = table && { ...table, value: resize(table.value) };
  return { ...device, ceilings: { ...device.ceilings, concurrentSessions } };
}

function floodSessions({ device, scenario }: Variant): number {
  return (scenario.synFloodPerSecond ?? 0) * timeoutsOf(device).tcpHalfOpenSeconds;
}

/** Little's law at the demand, with the flood's half-open sessions. */
export function sessionsHeld(variant: Variant, demandBitsPerSecond: number): number {
  const mix = mixOf(variant.traffic);
  const flowsPerSecond = demandBitsPerSecond / (8 * mix.perFlow.frameBytes);
  return variant.sessionFactor * flowsPerSecond * heldSecondsOf(mix, variant.device) + floodSessions(variant);
}

export function predictVariant(variant: Variant): Prediction {
  const { device, traffic, scenario, sessionFactor } = variant;
  if (sessionFactor === 1) return predict(device, traffic, scenario);
  // Flows that hold half as many sessions fill the table as late as if the flood left them twice the room.
  const flood = floodSessions(variant);
  return predict(
    withTableSize(device, (size) => flood + (size - flood) / Math.max(Number.EPSILON, sessionFactor)),
    traffic,
    scenario,
  );
}
