/** The smallest cluster whose busiest sensor stays within the target. */
import { maxBy } from '../../collections';
import type { LimitKind } from '../../model/prediction';
import type { Imbalance } from './imbalance';
import type { Obstacle } from './result';
import { limitsOf, type Limit, type Sensor } from './sensor';
import type { ClusterSettings } from './settings';
import { MAX_SENSORS } from './simulation';

export interface Design {
  sensor: Sensor;
  imbalance: Imbalance;
  settings: ClusterSettings;
}

/** So that a load of exactly the target is within it. */
const ROUNDING = 1 + 1e-12;

/** The low end of a sensor's range, as a multiple of the estimate. */
function lowEndSpeed({ prediction: { range, capacity } }: Sensor): number {
  return range.lowBitsPerSecond / capacity.bitsPerSecond;
}

/** Of a sensor that takes this share of the demand's use of each limit. */
export function utilisationOf(sensor: Sensor, limits: readonly Limit[], shareOf: (kind: LimitKind) => number): number {
  return Math.max(
    ...limits.map(({ kind, bitsPerSecond }) => (shareOf(kind) * sensor.demandBitsPerSecond) / bitsPerSecond || 0),
  );
}

function staysWithin({ sensor, imbalance, settings }: Design, sensors: number, most: number, speed = 1): boolean {
  return limitsOf(sensor, settings, sensors, speed).every(({ kind, bitsPerSecond }) => {
    const allowedShare = (ROUNDING * most * bitsPerSecond) / sensor.demandBitsPerSecond;
    // The busiest share lies between an even one and the whole, which often settles it without a simulation.
    return (
      allowedShare >= 1 || (allowedShare >= 1 / sensors && imbalance.spread(kind, sensors).busiest <= allowedShare)
    );
  });
}

export function carriesAtLowEnd(design: Design, sensors: number): boolean {
  return staysWithin(design, sensors, 1, lowEndSpeed(design.sensor));
}

function fits(design: Design, sensors: number): boolean {
  const isWithinTarget = staysWithin(design, sensors, design.sensor.prediction.scenario.targetUtilisation);
  return isWithinTarget && (!design.settings.coverLowEnd || carriesAtLowEnd(design, sensors));
}

/**
 * The flow or address pair, if any, that no number of sensors can help.
 * @param speedUp Supposes every flow to be this much faster.
 */
export function tooHeavy({ sensor, imbalance, settings }: Design, speedUp = 1): Obstacle | null {
  const limits = limitsOf({ ...sensor, flood: { perSecond: 0, utilisation: 0 } }, settings, 1);
  const most = Math.min(sensor.prediction.scenario.targetUtilisation, settings.coverLowEnd ? lowEndSpeed(sensor) : 1);
  const obstacles = imbalance.heavyweights.map(({ isOneFlow, shareOf, ...heavy }) => {
    const bitsPerSecond = speedUp * heavy.bitsPerSecond;
    // A flow runs on one core, so it can be too much for a sensor that has room.
    const ofOneCore = isOneFlow ? bitsPerSecond / (heavy.singleFlowBitsPerSecond ?? Infinity) : 0;
    const utilisation = Math.max(speedUp * utilisationOf(sensor, limits, shareOf), ofOneCore > 1 ? ofOneCore : 0);
    return { cause: isOneFlow ? 'one-flow' : 'one-address-pair', bitsPerSecond, utilisation } as const;
  });
  const over = obstacles.filter(({ utilisation }) => utilisation > ROUNDING * most);
  return over.length > 0 ? maxBy(over, ({ utilisation }) => utilisation) : null;
}

export type Size = { sensors: number; obstacle: null } | { sensors: null; obstacle: Obstacle };

/** One more sensor can bring two heavy flows together, so every size is tried in turn. */
export function smallestSize(design: Design): Size {
  const obstacle = tooHeavy(design);
  if (obstacle) return { sensors: null, obstacle };
  for (let sensors = 1; sensors <= MAX_SENSORS; sensors++) if (fits(design, sensors)) return { sensors, obstacle };
  return { sensors: null, obstacle: { cause: 'too-many-sensors', bitsPerSecond: null, utilisation: null } };
}
