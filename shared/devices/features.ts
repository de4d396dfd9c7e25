/** Whether a sheet has the features that are needed, and which configuration of a device comes nearest to them. */
import { cached, maxBy, memoised } from '../base/collections';
import { completed, configurationsOf } from './configurations';
import { FEATURES, type Feature, type Sheet } from './sheet';

/** A rate for decryption or IPsec lets any configuration switch that on. */
function canSwitchOn({ ceilings, datasheet }: Sheet, feature: Feature): boolean {
  if (feature !== 'tls' && feature !== 'ipsec') return false;
  return Boolean(ceilings[`${feature}BitsPerSecond`] ?? datasheet?.[`${feature}BitsPerSecond`]);
}

/** What a sheet has on, also where it tells that only by its costs or its name. */
export function featuresOf(sheet: Sheet): Feature[] {
  return configurationsOf(sheet)[0]?.features ?? [];
}

function absentFrom({ features }: Sheet, needed: readonly Feature[]): Feature[] {
  return needed.filter((feature) => !features.includes(feature));
}

/** The needed features that a sheet has no figures for. */
export function lackedBy(sheet: Sheet, needed: readonly Feature[]): Feature[] {
  return absentFrom(sheet, needed).filter((feature) => !canSwitchOn(sheet, feature));
}

/** The needed features that are off in a sheet, and that it can switch on. */
export function switchedOnIn(sheet: Sheet, needed: readonly Feature[]): Feature[] {
  return absentFrom(sheet, needed).filter((feature) => canSwitchOn(sheet, feature));
}

/** The lightest of a device's configurations that have every needed feature, or else the one that comes nearest. */
export function nearestTo<Entry>(
  needed: readonly Feature[],
  configurations: readonly Entry[],
  sheetOf: (entry: Entry) => Sheet,
): Entry[] {
  // A device without threat protection is nearer to it with its IPS on than off.
  const wanted = completed(needed);
  const rated = configurations.map((entry) => {
    const sheet = sheetOf(entry);
    const lacks = lackedBy(sheet, wanted).length;
    const spare = sheet.features.filter((feature) => !wanted.includes(feature)).length;
    // Each count is below 10, so the three rank as the digits of one number.
    return { entry, lacks, distance: 100 * lacks + 10 * spare + absentFrom(sheet, wanted).length };
  });
  const nearest = maxBy(rated, ({ distance }) => -distance);
  if (nearest.lacks > 0) return [nearest.entry];
  return rated.flatMap(({ entry, distance }) => (distance === nearest.distance ? [entry] : []));
}

/** A sheet as it is set up for a need. A whole row of a datasheet takes its nearest configuration. */
function setUp(sheet: Sheet, needed: readonly Feature[]): Sheet {
  const [nearest = sheet] = nearestTo(needed, configurationsOf(sheet), (own) => own);
  return { ...nearest, features: completed([...nearest.features, ...switchedOnIn(nearest, needed)]) };
}

/** The same object each time, since a sheet's costs are remembered by object. */
const setUpsOf = memoised((sheet: Sheet) =>
  cached((list: string) =>
    setUp(
      sheet,
      FEATURES.filter((feature) => list.split(',').includes(feature)),
    ),
  ),
);

export function setUpFor(sheet: Sheet, needed: readonly Feature[]): Sheet {
  return needed.length === 0 ? sheet : setUpsOf(sheet)(needed.join());
}
