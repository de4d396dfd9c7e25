/** A search of the catalogue, in terms of the columns that it is filtered and sorted by. */
import type { DeviceQuery, DeviceSort } from '../../shared/api/stored';
import { featureTag } from './facets';
import { searchTextOf } from './names';
import type { Condition, Ordering, Selection } from './selection';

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
