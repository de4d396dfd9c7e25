/** The built-in devices whose costs were measured. The first page loads these without the reader of the datasheets. */
import { sheetSchema, type Sheet } from '../devices/sheet';
import measured from './data/measured-devices.json';
import { newestOf, type Newest } from './versions';

export const MEASURED_DEVICES: readonly Newest<Sheet>[] = newestOf(
  measured.map(({ id, version, document }) => ({ id, version, document: sheetSchema.parse(document) })),
);
