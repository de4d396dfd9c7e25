/** A cluster's answer in words. */
import { exceeds, formatBitRate, formatCount, formatNumber, formatPercent } from '../../base/format';
import type { Bounds } from '../../explain/summary';
import { percentFormat } from '../../explain/verdict-wording';
import type { Cluster, ClusterSettings, Obstacle, OptionEffect } from './schema';
import { MAX_SENSORS } from './simulation';

export const HASH_LABELS: Record<ClusterSettings['hash'], string> = {
  'five-tuple': 'Addresses and ports',
  'address-pair': 'Addresses only',
};

export const OPTION_LABELS: Record<OptionEffect['name'], string> = {
  'return-packets': 'Return whole packets',
  acknowledgements: 'Return acknowledgements',
  'early-filtering': 'Early filtering',
  'locality-buffers': 'Locality buffers',
};

/** A lower bound on a sensor's capacity is an upper bound on the count, and the other way round. */
export function countBounds({ isLowerBound, isUpperBound }: Cluster['sensor']): Bounds {
  return { isLowerBound: isUpperBound, isUpperBound: isLowerBound };
}

export function formatDelay(seconds: number, digits = 3): string {
  if (seconds >= 1) return `${formatNumber(seconds, digits)} s`;
  return seconds >= 1e-3 ? `${formatNumber(seconds * 1e3, digits)} ms` : `${formatNumber(seconds * 1e6, digits)} µs`;
}

export function obstacleText(
  { cause, bitsPerSecond, utilisation }: Obstacle,
  { sensor, scenario, settings, verdict }: Pick<Cluster, 'sensor' | 'scenario' | 'settings' | 'verdict'>,
): string {
  const doubt = sensor.isLowerBound ? " The sensor's capacity is a lower bound, so it may do better." : '';
  const percent = percentFormat(utilisation ?? 0, scenario.targetUtilisation);
  const target = `the target of ${percent(scenario.targetUtilisation)}`;
  if (bitsPerSecond === null || utilisation === null) {
    const flood = scenario.synFloodPerSecond ? ' and the SYN flood' : '';
    const lowEnd = settings.coverLowEnd ? ' and the low end of the range' : '';
    return `Even ${formatCount(MAX_SENSORS, 'sensor')}, the most that are tried, do not keep the demand${flood} within ${target}${lowEnd}. Choose a faster sensor.${doubt}`;
  }
  const [what, remedy] =
    cause === 'one-flow'
      ? ['flow', 'Choose a faster sensor, or let that flow bypass inspection.']
      : ['address pair', 'Hash ports as well, or choose a faster sensor.'];
  const missed = exceeds(utilisation, scenario.targetUtilisation) ? target : "the low end of a sensor's range";
  const hope = exceeds(utilisation, 1) ? 'only if it does better than predicted' : 'with less to spare';
  const carried = verdict === 'marginal' ? ` A sensor may still carry it, ${hope}.` : '';
  return `One ${what} of ${formatBitRate(bitsPerSecond)} takes ${percent(utilisation)} of what a sensor can give it, and the splitter cannot divide it. No number of sensors stays within ${missed}.${carried} ${remedy}${doubt}`;
}

/** For a load that is held against a full sensor, and so must not be rounded onto 100%. */
export function formatOverload(utilisation: number): string {
  return percentFormat(utilisation, 1)(utilisation);
}

function doubtOf({ verdict, sensor, load, workingSensors, workingSensorsAtLowEnd: atLowEnd }: Cluster): string {
  if (sensor.isUpperBound) return "A sensor's real capacity may be lower, so more may be needed.";
  if (verdict === 'fits') {
    const fewer = sensor.isLowerBound ? " A sensor's real capacity may be higher, so fewer may do." : '';
    return `${workingSensors === 1 ? 'It carries' : 'They carry'} the demand even at the low end of a sensor's range.${fewer}`;
  }
  if (atLowEnd === workingSensors && (load?.unluckyUtilisation ?? 0) > 1) return 'An unlucky hash would overload it.';
  return `At the low end of a sensor's range it would be overloaded${atLowEnd === null ? ', at any size' : `. To cover that takes ${formatCount(atLowEnd, 'working sensor')}`}.`;
}

export function reasonFor(cluster: Cluster): string {
  const { obstacle, load, demandBitsPerSecond, scenario } = cluster;
  if (!load) return obstacle ? obstacleText(obstacle, cluster) : '';
  return `At ${formatBitRate(demandBitsPerSecond)} the ${cluster.workingSensors === 1 ? '' : 'busiest '}sensor runs at ${formatPercent(load.utilisation)}, within the target of ${formatPercent(scenario.targetUtilisation)}. ${doubtOf(cluster)}`;
}
