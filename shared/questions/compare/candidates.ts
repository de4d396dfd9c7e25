/** Which configuration of each device answers a need. */
import { groupBy } from '../../base/collections';
import type { Ownership } from '../../catalogue/same-device';
import { nearestTo } from '../../devices/features';
import type { Feature, Sheet } from '../../devices/sheet';

export interface Candidate extends Ownership {
  /** Both `null` for a sheet that is not from the catalogue. */
  id: string | null;
  version: number | null;
  document: Sheet;
  /** Set where it was asked for by name, so that another configuration of its device does not take its place. */
  request?: number;
}

/** Sheets from different hands, or with different evidence, each get a row, so that the one never hides the other here. */
export function choicesAmong(candidates: readonly Candidate[], needed: readonly Feature[]): Candidate[] {
  const devices = groupBy(
    candidates,
    ({ request, builtIn, published, document: { vendor, model, firmware, evidence } }) =>
      `${request}\n${builtIn}\n${published}\n${vendor}\n${model}\n${firmware}\n${evidence}`.toLowerCase(),
  );
  return [...devices.values()].flatMap((configurations) =>
    nearestTo(needed, configurations, ({ document }) => document),
  );
}
