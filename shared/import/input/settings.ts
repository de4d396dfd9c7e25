/** What a user can tell an import. */
import { COLUMN_ROLES, type ColumnMap } from '../../base/ambiguity';
import { keysOf } from '../../base/collections';
import { InputError, quote } from '../../base/errors';
import { DEFAULT_MTU_BYTES } from '../../traffic/framing';
import type { TimeoutName } from '../../traffic/timeouts';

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

/** A column map as one line of text, for the command line and the API: `bytes=Octets,packets=Pkts`. */
export function formatColumnMap(columns: ColumnMap): string {
  return Object.entries(columns)
    .map(([role, header]) => `${role}=${header}`)
    .join(',');
}

export function parseColumnMap(text: string): ColumnMap {
  const roles = keysOf(COLUMN_ROLES);
  const columns: ColumnMap = {};
  // A header may hold a comma, so split only at commas that come before ROLE=.
  for (const pair of text.split(/,(?=\s*\w+\s*=)/)) {
    const [, name = '', header = ''] = /^\s*(\w+)\s*=(.+)$/.exec(pair) ?? [];
    const role = roles.find((known) => known.toLowerCase() === name.toLowerCase());
    if (!role) throw new InputError(`${quote(pair)} is not ROLE=HEADER. The roles are ${roles.join(', ')}.`);
    if (columns[role] !== undefined) throw new InputError(`The role ${role} is given twice.`);
    columns[role] = header.trim();
  }
  return columns;
}
