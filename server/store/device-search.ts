/** Filters and sorts in memory, so that built-in and saved devices, and both databases, follow one set of rules. */
import type { DeviceEntry, DeviceQuery, DeviceSort } from '../../shared/stored';
import type { Caller } from '../auth/caller';
import type { Catalogue } from './catalogue';
import { searchTextOf } from './document-rows';

type Direction = 1 | -1;
type Comparison = (a: DeviceEntry, b: DeviceEntry) => number;

/** Puts a FortiGate 40F before a 100F. */
const NATURAL = new Intl.Collator('en', { numeric: true });

function by<Value>(valueOf: (entry: DeviceEntry) => Value | null, compare: (a: Value, b: Value) => number): Comparison {
  return (first, second) => {
    const [a, b] = [valueOf(first), valueOf(second)];
    return a === null || b === null ? Number(a === null) - Number(b === null) : compare(a, b);
  };
}

const SORTS: Record<DeviceSort, (direction: Direction) => Comparison> = {
  newest: (direction) =>
    by(
      ({ updatedAt }) => updatedAt,
      (a, b) => direction * (Number(a > b) - Number(a < b)),
    ),
  name: (direction) =>
    by(
      ({ name }) => name,
      (a, b) => direction * NATURAL.compare(a, b),
    ),
  capacity: (direction) =>
    by(
      ({ referenceBitsPerSecond }) => referenceBitsPerSecond,
      (a, b) => direction * (a - b),
    ),
  // Headroom knows no exchange rates, so each currency is a group of its own.
  price: (direction) =>
    by(
      ({ price }) => price,
      (a, b) => NATURAL.compare(a.currency, b.currency) || direction * (a.amount - b.amount),
    ),
};

const DEFAULT_ORDERS = { newest: 'desc', name: 'asc', capacity: 'desc', price: 'asc' } as const;

function isNamed(name: string, wanted: string | undefined): boolean {
  return wanted === undefined || searchTextOf(name) === searchTextOf(wanted);
}

export async function searchDevices(catalogue: Catalogue, caller: Caller, query: DeviceQuery): Promise<DeviceEntry[]> {
  const { vendor, model, evidence, feature, withdrawn, sort, order = DEFAULT_ORDERS[sort] } = query;
  // A whole name is also a part of it, which the database can search for.
  const entries = await catalogue.list(caller, { ...query, q: query.q || (model ?? vendor ?? '') });
  return entries
    .filter(
      (entry) =>
        isNamed(entry.vendor, vendor) &&
        isNamed(entry.model, model) &&
        (evidence === undefined || entry.evidence === evidence) &&
        (feature === undefined || entry.features.includes(feature)) &&
        (withdrawn === undefined || (entry.withdrawn !== null) === withdrawn),
    )
    .toSorted(SORTS[sort](order === 'asc' ? 1 : -1));
}
