/** Recognises a table of flows in an unknown layout, and asks which column is which. */
import { COLUMN_ROLES, type ColumnMap, type ColumnRole } from '../../base/ambiguity';
import { keysOf, maxBy } from '../../base/collections';
import { InputError } from '../../base/errors';
import { headerKey } from '../../tables/columns';
import { HEADER_SEARCH_ROWS } from '../../tables/grid';
import { formatColumnMap } from '../column-map';
import { cellsOf, DELIMITERS, headerCellsOf } from '../text/delimited';
import type { TextFile } from '../text/text-file';

export const REQUIRED_ROLES = ['bytes', 'sourceAddress', 'destinationAddress'] as const;

const SOURCE = '(src|source|orig|client)';
const DESTINATION = '(dst|dest|destination|resp|server)';
const ADDRESS = '((ip(v[46])?)?(addr|address)?|host)';
const REPLY = '(reply|reverse|rev|bwd|backward|rcvd|recv|received|rx|out|dst|resp|server)';
const OWN = '(total|tot|in|sent|tx|fwd|forward|src|orig|client|num)?';
const countOf = (side: string, unit: string): string => `${side}${unit}(delta|total)?(count)?|${unit}${side}`;

/** Only suggestions, against `headerKey`, for the user to confirm. The reply columns come first, to take theirs. */
const LIKELY_HEADERS: Record<ColumnRole, string> = {
  replyPackets: countOf(REPLY, '(packets?|pkts?)'),
  replyBytes: countOf(REPLY, '(bytes?|octets?)'),
  protocol: '(ip|l4)?(proto|protocol|transport)(identifier|number)?|pr',
  sourceAddress: `(ipv[46])?${SOURCE}${ADDRESS}|sa|sip`,
  sourcePort: `(l4)?${SOURCE}(transport)?port|sp|sport`,
  destinationAddress: `(ipv[46])?${DESTINATION}${ADDRESS}|da|dip`,
  destinationPort: `(l4)?${DESTINATION}(transport)?port|dp|dport`,
  packets: countOf(OWN, 'd?(packets?|pkts?)'),
  bytes: countOf(OWN, 'd?(bytes?|octets?)'),
  start: '(flow|time)?(start|first|begin)\\w*|stime|ts|time|timestamp',
  end: '(flow|time)?(end|last)(time|seen|switched|s|millis|ms)?|etime|te',
  duration: '(flow)?(duration|dur|elapsed)\\w*|td',
  tcpFlags: '(tcp)?flags|tcpcontrolbits',
};

function suggest(headers: readonly string[]): ColumnMap {
  const free = new Set(headers);
  const found = new Map<ColumnRole, string>();
  for (const role of keysOf(LIKELY_HEADERS)) {
    const header = [...free].find((text) => new RegExp(`^(${LIKELY_HEADERS[role]})$`).test(headerKey(text)));
    if (header === undefined) continue;
    found.set(role, header);
    free.delete(header);
  }
  // A total already holds the replies.
  if (/^tot/i.test(found.get('bytes') ?? '') && !/fwd/i.test(found.get('bytes') ?? ''))
    for (const role of ['replyBytes', 'replyPackets'] as const) found.delete(role);
  return Object.fromEntries(keysOf(COLUMN_ROLES).flatMap((role) => (found.has(role) ? [[role, found.get(role)]] : [])));
}

const IP_ADDRESS = /^(\d{1,3}(\.\d{1,3}){3}|[\da-f]{0,4}(:[\da-f]{0,4}){7}|[\da-f:]*::[\da-f:]*)$/i;

/** The first row with two addresses marks a table of flows, and the row above it is the header, if it has one. */
export function guessHeaders({ headLines }: TextFile): string[] | null {
  const lines = headLines.slice(0, HEADER_SEARCH_ROWS).filter((line) => /\w/.test(line));
  for (const [index, line] of lines.entries()) {
    const [delimiter, cells] = maxBy(
      DELIMITERS.map((mark) => [mark, cellsOf(line, mark)] as const),
      ([, candidates]) => candidates.filter((cell) => IP_ADDRESS.test(cell)).length,
    );
    if (cells.filter((cell) => IP_ADDRESS.test(cell)).length < 2) continue;
    const headers = headerCellsOf(lines[index - 1] ?? '', delimiter).filter(Boolean);
    return headers.length >= REQUIRED_ROLES.length ? headers : [];
  }
  return null;
}

export function askForColumns(file: TextFile, cause: string): InputError {
  const headers = guessHeaders(file) ?? [];
  if (headers.length === 0) return new InputError(`${cause} Put a row of column names above the flows.`);
  const suggested = suggest(headers);
  const example = formatColumnMap({
    ...suggested,
    ...Object.fromEntries(REQUIRED_ROLES.map((role) => [role, suggested[role] ?? '?'])),
  });
  return new InputError({
    message: `${cause} Say which column is which, for example: --columns '${example}'`,
    question: { kind: 'columns', headers, suggested },
  });
}
