/** What an inline sensor pays to tell the splitter that a packet may pass (Digenis, section 2). */
import type { Sheet } from '../../devices/sheet';
import { priced } from '../../model/datasheet/derive';
import { predict } from '../../model/predict';
import type { Scenario } from '../../model/scenario';
import { tuningOf } from '../../model/tuning/tuning';
import { ETHERNET_HEADER_BYTES, frameBytesOf } from '../../traffic/framing';
import { REFERENCE_TRAFFIC } from '../../traffic/reference';
import type { ClusterSettings } from './settings';

export interface TransmitCosts {
  perFrameSeconds: number;
  perByteSeconds: number;
}

export interface Frames {
  packets: number;
  frameBytes: number;
}

/** An Ethernet header, a count of two bytes, and four for each packet's id. */
export function acknowledgementBytes(factor: number): number {
  return ETHERNET_HEADER_BYTES + 2 + 4 * factor;
}

/**
 * The sheet's own, or `transmitShare` of its cost on the reference traffic, half by frames and half by bytes. Instances
 * share them, as they do every cost.
 */
export function transmitCostsOf(sheet: Sheet, scenario: Scenario, transmitShare: number): TransmitCosts {
  const { secondsPerFlow, traffic } = predict(sheet, REFERENCE_TRAFFIC, { terms: scenario.terms });
  const half = (transmitShare * secondsPerFlow) / 2;
  const speedUp = tuningOf(priced(sheet), scenario).speedUp.value;
  return {
    perFrameSeconds: (sheet.ips?.transmitPerFrameSeconds?.value ?? half / traffic.packetsPerFlow) / speedUp,
    perByteSeconds: (sheet.ips?.transmitPerByteSeconds?.value ?? half / traffic.frameBytesPerFlow) / speedUp,
  };
}

export function returnSeconds(
  { packets, frameBytes }: Frames,
  { perFrameSeconds, perByteSeconds }: TransmitCosts,
  { returnPath, acknowledgementFactor: factor }: Pick<ClusterSettings, 'returnPath' | 'acknowledgementFactor'>,
): number {
  if (returnPath === 'none') return 0;
  if (returnPath === 'packets') return packets * perFrameSeconds + frameBytes * perByteSeconds;
  const bytes = frameBytesOf(acknowledgementBytes(factor) - ETHERNET_HEADER_BYTES);
  return (packets / factor) * (perFrameSeconds + bytes * perByteSeconds);
}

/** The first packet of a batch waits for all the others. */
export function acknowledgementDelaySeconds(factor: number, packetsPerSecond: number): number {
  return (factor - 1) / packetsPerSecond;
}
