/** Locality buffers (the active splitter, section 3.2): batches of one kind of packet keep its rules in the cache. */
import { interpolate } from '../../model/interpolate';
import { PAPER_LOCALITY_CUT } from './choices';
import type { ClusterSettings } from './settings';

type Measured = Record<number, number>;
type Buffers = Pick<ClusterSettings, 'localityBuffers' | 'localityBufferBytes'>;

/** Cuts in user time. Each series varies one thing from 4 sensors and 16 buffers of 256 KiB. */
const BY_SENSORS: Measured = { 1: 0.138, 4: PAPER_LOCALITY_CUT, 8: 0.114 };
const BY_BUFFERS: Measured = { 4: 0.068, 16: PAPER_LOCALITY_CUT, 32: 0.129, 64: 0.129 };
const BY_KIBIBYTES: Measured = { 64: 0.093, 256: PAPER_LOCALITY_CUT, 512: 0.1331 };

function effectOf(measured: Measured, value: number): number {
  const points = Object.entries(measured).map(([at, y]) => ({ x: Math.log(Number(at)), y }));
  return interpolate(points, Math.log(value)) / PAPER_LOCALITY_CUT;
}

/** The share of user time that is saved. That the three effects multiply is ours. */
export function localityCut(sensors: number, settings: Buffers & Pick<ClusterSettings, 'localityCut'>): number {
  return (
    settings.localityCut *
    effectOf(BY_SENSORS, sensors) *
    effectOf(BY_BUFFERS, settings.localityBuffers) *
    effectOf(BY_KIBIBYTES, settings.localityBufferBytes / 1024)
  );
}

export function localityMemoryBytes(sensors: number, { localityBuffers, localityBufferBytes }: Buffers): number {
  return sensors * localityBuffers * localityBufferBytes;
}

/** The time to fill a buffer, if a sensor's traffic is spread evenly over its buffers. */
export function localityDelaySeconds(sensorBitsPerSecond: number, buffers: Buffers): number {
  return (8 * localityMemoryBytes(1, buffers)) / sensorBitsPerSecond;
}
