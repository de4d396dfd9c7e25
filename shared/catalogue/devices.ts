/** Every device that ships with Headroom. Loading this reads them all, so code that needs only one uses `lookup.ts`. */
import type { Sheet } from '../devices/sheet';
import { BUILT_IN_DEVICES } from './lookup';
import type { Newest } from './versions';

export const CATALOGUE: readonly Newest<Sheet>[] = BUILT_IN_DEVICES.all();
