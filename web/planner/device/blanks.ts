/** Empty forms. They hold no figures: a device's numbers only ever come from the user. */
import { FORMAT_VERSION } from '../../../shared/base/limits';
import {
  classCostsSchema,
  ipsCostsSchema,
  NO_FIREWALL_COSTS,
  type ClassCosts,
  type IpsCosts,
} from '../../../shared/devices/costs';
import { datasheetSchema, sheetSchema, type Sheet } from '../../../shared/devices/sheet';

export const BLANK_DATASHEET = datasheetSchema.parse({});

// Parsing a minimal valid class fills in every optional field. The placeholder values are then blanked.
const minimalClass = classCostsSchema.parse({ name: 'http_text', dataSeconds: { value: 0, origin: 'assumed' } });

export function blankClass(name = ''): ClassCosts {
  return { ...minimalClass, name, dataSeconds: { ...minimalClass.dataSeconds, value: NaN } };
}

export const BLANK_IPS: IpsCosts = {
  ...ipsCostsSchema.parse({ classes: [minimalClass] }),
  classes: [blankClass('http_text')],
};

export const BLANK_SHEET: Sheet = {
  ...sheetSchema.parse({ formatVersion: FORMAT_VERSION, kind: 'cost-sheet', vendor: '-', model: '-', datasheet: {} }),
  vendor: '',
  model: '',
  features: ['firewall'],
  firewall: NO_FIREWALL_COSTS,
  datasheet: null,
};
