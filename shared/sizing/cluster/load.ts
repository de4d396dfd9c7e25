/** The load on each of so many sensors, and the delay that it brings. */
import { maxBy } from '../../collections';
import { filteredShare } from './early-filtering';
import { localityDelaySeconds } from './locality';
import type { Delay, Load } from './result';
import { acknowledgementDelaySeconds } from './return-path';
import { framesReaching, limitsOf } from './sensor';
import { utilisationOf, type Design } from './size';
import { mg1DelaySeconds } from './splitter';

export function loadOf({ sensor, imbalance, settings }: Design, sensors: number): Load {
  const limits = limitsOf(sensor, settings, sensors);
  const binding = maxBy(limits, ({ kind, bitsPerSecond }) => imbalance.spread(kind, sensors).busiest / bitsPerSecond);
  const { shares, busiest } = imbalance.spread(binding.kind, sensors);
  const whole = sensor.demandBitsPerSecond / binding.bitsPerSecond;
  return {
    utilisations: Array.from(shares, (share) => share * whole).toSorted((a, b) => b - a),
    utilisation: busiest * whole,
    unluckyUtilisation: utilisationOf(sensor, limits, (kind) => imbalance.spread(kind, sensors).unlucky),
    imbalance: busiest * sensors,
    limitedBy: binding.kind,
    capacityBitsPerSecond: binding.bitsPerSecond / busiest,
    sensorBitsPerSecond: Math.min(...limits.map(({ bitsPerSecond }) => bitsPerSecond)),
  };
}

export function delayOf({ sensor, imbalance, settings }: Design, sensors: number): Delay {
  const { work, demandBitsPerSecond } = sensor;
  const frames = framesReaching(sensor, settings);
  const flowsPerSecond = demandBitsPerSecond / (8 * work.frameBytes * sensors);
  const { busiest } = imbalance.spread('cpu', sensors);
  const cpu = limitsOf(sensor, settings, sensors).filter(({ kind }) => kind === 'cpu');
  const passing = 1 - filteredShare(work, settings);
  const queueingSeconds = mg1DelaySeconds(
    busiest * sensors * flowsPerSecond * frames.packets,
    utilisationOf(sensor, cpu, () => busiest),
    work.kinds.map((kind) => ({ ...kind, packets: kind.packets * (kind.isControl ? passing : 1) })),
  );
  const acknowledgementSeconds =
    settings.returnPath === 'acknowledgements'
      ? acknowledgementDelaySeconds(settings.acknowledgementFactor, flowsPerSecond * frames.packets)
      : 0;
  const localitySeconds = settings.localityBuffering
    ? localityDelaySeconds(8 * flowsPerSecond * frames.frameBytes, settings)
    : 0;
  const totalSeconds = queueingSeconds === null ? null : queueingSeconds + acknowledgementSeconds + localitySeconds;
  return { queueingSeconds, acknowledgementSeconds, localitySeconds, totalSeconds };
}
