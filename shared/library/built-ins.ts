/** The caller gets copies, so that changing one cannot change a later answer. */
import type { BuiltIn } from '../built-in';
import { CATALOGUE } from '../devices/catalogue';
import type { Sheet } from '../devices/sheet';
import { PRESETS } from '../traffic/presets';
import type { Profile } from '../traffic/profile';

function copies<Document>(builtIns: readonly BuiltIn<Document>[]): BuiltIn<Document>[] {
  return builtIns.map(({ id, version, document }) => ({ id, version, document: structuredClone(document) }));
}

/** The built-in catalogue, with an entry for each configuration of a device. */
export function listDevices(): BuiltIn<Sheet>[] {
  return copies(CATALOGUE);
}

/** The built-in traffic mixes. */
export function listPresets(): BuiltIn<Profile>[] {
  return copies(PRESETS);
}
