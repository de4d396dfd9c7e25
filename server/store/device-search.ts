/** Searching the catalogue: the columns that hold a device's facets, and a query in terms of them. */
import type { DeviceQuery, DeviceSort } from '../../shared/api/stored';
import type { DeviceSummary } from '../../shared/catalogue/summary';
import type { Feature } from '../../shared/devices/sheet';
import { orderKeyOf, searchTextOf } from './names';
import type { Condition, Ordering, Selection } from './selection';
import type { Facets } from './tables';

/** In brackets, so that a search for ips does not find ipsec. */
function featureTag(feature: Feature): string {
  return `(${feature})`;
}

export function deviceFacets(summary: DeviceSummary): Facets {
  const { name, vendor, model, evidence, features, referenceBitsPerSecond, price } = summary;
  return {
    vendor_key: searchTextOf(vendor),
    model_key: searchTextOf(model),
    evidence,
    features: features.map(featureTag).join(''),
    name_order: orderKeyOf(name),
    reference_bits_per_second: referenceBitsPerSecond,
    price_currency: price && orderKeyOf(price.currency),
    price_amount: price && price.amount,
  };
}

const ORDERS: Record<DeviceSort, (direction: DeviceQuery['order']) => Ordering[]> = {
  newest: (direction = 'desc') => (direction === 'desc' ? [] : [['updated_at', direction]]),
  name: (direction = 'asc') => [['name_order', direction]],
  capacity: (direction = 'desc') => [['reference_bits_per_second', direction]],
  // Headroom knows no exchange rates, so each currency is a group of its own.
  price: (direction = 'asc') => [
    ['price_currency', 'asc'],
    ['price_amount', direction],
  ],
};

export function deviceSelection({ vendor, model, evidence, feature, withdrawn, sort, order }: DeviceQuery): Selection {
  const conditions: Condition[] = [];
  if (vendor !== undefined) conditions.push(['vendor_key', 'is', searchTextOf(vendor)]);
  if (model !== undefined) conditions.push(['model_key', 'is', searchTextOf(model)]);
  if (evidence !== undefined) conditions.push(['evidence', 'is', evidence]);
  if (feature !== undefined) conditions.push(['features', 'contains', featureTag(feature)]);
  if (withdrawn !== undefined) conditions.push(['withdrawn_reason', 'known', withdrawn]);
  return { conditions, order: ORDERS[sort](order) };
}
