/** What the database filters and sorts devices by. */
import type { DeviceSummary } from '../../shared/catalogue/summary';
import type { Feature } from '../../shared/devices/sheet';
import { orderKeyOf, searchTextOf } from './names';
import type { Facets } from './tables';

export const NO_FACETS: Facets = {
  vendor_key: null,
  model_key: null,
  evidence: null,
  features: null,
  name_order: null,
  reference_bits_per_second: null,
  price_currency: null,
  price_amount: null,
};

/** Enclosed, so that a search for ips does not find ipsec. */
export function featureTag(feature: Feature): string {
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
