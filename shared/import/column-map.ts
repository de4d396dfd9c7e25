import { COLUMN_ROLES, type ColumnMap } from '../base/ambiguity';
import { keysOf } from '../base/collections';
import { InputError, quote } from '../base/errors';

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
