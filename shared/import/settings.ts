/** What a user can tell an import. */
import { DEFAULT_MTU_BYTES } from '../traffic/framing';
import type { TimeoutName } from '../traffic/timeouts';

export interface ImportSettings {
  timeouts: TimeoutName;
  /** IP packets above this are taken to come from segmentation offload. */
  mtuBytes: number;
  /** Whether to count the packets inside a capture's GRE, ERSPAN and VXLAN, in place of the tunnel's own. */
  decapsulate: boolean;
  /** Flow records were made from one packet in this many. */
  samplingRate: number;
}

export const DEFAULT_IMPORT_SETTINGS: ImportSettings = {
  timeouts: 'default',
  mtuBytes: DEFAULT_MTU_BYTES,
  decapsulate: false,
  samplingRate: 1,
};

/** From the least that IPv4 hosts must take to the most that a Linux loopback interface does. */
export const MTU_RANGE = { min: 576, max: 65_536 } as const;
export const SAMPLING_RANGE = { min: 1, max: 1_000_000 } as const;
