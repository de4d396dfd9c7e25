/** The traffic mixes that ship with Headroom. presets.test.ts works each one out from its source. */
import { profileSchema, type Profile } from '../traffic/profile';
import presets from './data/presets.json';
import { newestOf, type BuiltIns, type Newest } from './versions';

interface Preset extends Newest<Profile> {
  /** The heading that it is listed under. */
  group: string;
}

export const PRESETS: readonly Preset[] = newestOf(
  presets.map((entry) => ({ ...entry, document: profileSchema.parse(entry.document) })),
);

export const BUILT_IN_PRESETS: BuiltIns<Profile> = { all: () => PRESETS, near: () => PRESETS };
