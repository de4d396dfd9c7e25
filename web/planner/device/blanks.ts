/** Empty forms. They hold no figures: a device's numbers only ever come from the user. */
import { FORMAT_VERSION } from '../../../shared/base/limits';
import {
  classCostsSchema,
  ipsCostsSchema,
  type ClassCosts,
  type FirewallCosts,
  type IpsCosts,
} from '../../../shared/devices/costs';
import { datasheetSchema, sheetSchema, type Sheet } from '../../../shared/devices/sheet';

export const BLANK_DATASHEET = datasheetSchema.parse({});

export const BLANK_FIREWALL: FirewallCosts = {
  tcpFirstSeconds: null,
  tcpSubsequentSeconds: null,
  udpFirstSeconds: null,
  udpSubsequentSeconds: null,
  perRuleSeconds: null,
  rulePoints: [],
};

// Parsing the least that is valid fills in every other field. The stand-in values are then taken out again.
const leastClass = classCostsSchema.parse({ name: 'http_text', dataSeconds: { value: 0, origin: 'assumed' } });

export function blankClass(name = ''): ClassCosts {
  return { ...leastClass, name, dataSeconds: { ...leastClass.dataSeconds, value: NaN } };
}

export const BLANK_IPS: IpsCosts = {
  ...ipsCostsSchema.parse({ classes: [leastClass] }),
  classes: [blankClass('http_text')],
};

export const BLANK_SHEET: Sheet = {
  ...sheetSchema.parse({ formatVersion: FORMAT_VERSION, kind: 'cost-sheet', vendor: '-', model: '-', datasheet: {} }),
  vendor: '',
  model: '',
  features: ['firewall'],
  firewall: BLANK_FIREWALL,
  datasheet: null,
};
