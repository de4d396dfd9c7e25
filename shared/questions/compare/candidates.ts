/** Which configuration of each device answers a need. */
import { groupBy, maxBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { featureList } from '../../devices/configurations';
import type { Feature, Sheet } from '../../devices/sheet';
import { serviceRate } from '../../model/services';

export interface Candidate {
  /** Both `null` for a sheet that is not from the catalogue. */
  id: string | null;
  version: number | null;
  document: Sheet;
  /** Set where it was asked for by name, so that another configuration of its device does not take its place. */
  request?: number;
}

export interface Choice extends Candidate {
  /** The needed features that the device has no figures for. */
  lacks: Feature[];
}

function isRated(sheet: Sheet, feature: Feature): boolean {
  return (feature === 'tls' || feature === 'ipsec') && serviceRate(sheet, feature) !== null;
}

/** A rate for decryption or IPsec lets any configuration switch that on. */
function switchedOn(sheet: Sheet, needed: readonly Feature[]): Sheet {
  const added = needed.filter((feature) => !sheet.features.includes(feature) && isRated(sheet, feature));
  if (added.length === 0) return sheet;
  const suffix = `with ${featureList(added)}`;
  const own = sheet.configuration?.slice(0, LIMITS.nameLength - suffix.length - 1);
  return { ...sheet, features: [...sheet.features, ...added], configuration: own ? `${own} ${suffix}` : suffix };
}

/** The lightest configurations that have every needed feature, or else the one that comes nearest. */
function configure(configurations: readonly Candidate[], needed: readonly Feature[]): Choice[] {
  const rated = configurations.map((candidate) => {
    const { features } = candidate.document;
    const absent = needed.filter((feature) => !features.includes(feature));
    const lacks = absent.filter((feature) => !isRated(candidate.document, feature));
    const spare = features.filter((feature) => !needed.includes(feature));
    // Each count is below 10, so the three rank as the digits of one number.
    return { candidate, lacks, distance: 100 * lacks.length + 10 * spare.length + absent.length };
  });
  const nearest = maxBy(rated, ({ distance }) => -distance);
  if (nearest.lacks.length > 0) return [{ ...nearest.candidate, lacks: nearest.lacks }];
  return rated
    .filter(({ distance }) => distance === nearest.distance)
    .map(({ candidate }) => ({ ...candidate, document: switchedOn(candidate.document, needed), lacks: [] }));
}

/** A box's datasheet and its measured sheet each get a row, so that the one never hides the other. */
export function choicesAmong(candidates: readonly Candidate[], needed: readonly Feature[]): Choice[] {
  const devices = groupBy(candidates, ({ request, document: { vendor, model, firmware, evidence } }) =>
    `${request}\n${vendor}\n${model}\n${firmware}\n${evidence}`.toLowerCase(),
  );
  return [...devices.values()].flatMap((configurations) => configure(configurations, needed));
}
