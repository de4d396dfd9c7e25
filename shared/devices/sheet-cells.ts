/** What each cell of a cost sheet table means. */
import { InputError, quote } from '../base/errors';
import { formatList } from '../base/format';
import { rescale } from '../base/quantity';
import type { Column } from '../tables/columns';
import { parseDate } from '../tables/dates';
import type { Row } from '../tables/row';
import { TIMEOUT_NAMES, TIMEOUTS, type Timeouts } from '../traffic/timeouts';
import { featuresBeyond } from './configurations';
import { parseCurrency, parsePrice } from './price';
import { parseInterfaces, parseStatus } from './product';
import { FEATURES, type Feature, type Sheet } from './sheet';
import { SHEET_COLUMNS, type SheetColumn } from './sheet-columns';

export type SheetRow = Row<SheetColumn>;

/** Zero is a real cost for these. Anywhere else it would stand for "unknown", which is an empty cell. */
const MAY_BE_ZERO: SheetColumn[] = ['control_us', 'rfac'];

/** A number in its base unit: seconds, bits per second. */
export function numberIn(row: SheetRow, name: SheetColumn): number | null {
  const value = row.number(name);
  if (value === null) return null;
  if (value <= 0 && !(value === 0 && MAY_BE_ZERO.includes(name))) {
    row.fail(name, MAY_BE_ZERO.includes(name) ? 'Must not be negative.' : 'Must be above 0.');
    return null;
  }
  const { unit }: Column = SHEET_COLUMNS[name];
  if (unit === 'microseconds') return rescale(value, 1e-6);
  return unit === 'megabitsPerSecond' ? rescale(value, 1e6) : value;
}

function oneOf<Choice extends string>(choices: readonly Choice[], text: string): Choice {
  const choice = choices.find((known) => known === text.toLowerCase().replace('-', ''));
  if (choice === undefined)
    throw new InputError(`${quote(text)} is not known. The choices are ${formatList(choices)}.`);
  return choice;
}

function parseFeatures(text: string): Feature[] {
  const words = text.split(/[\s,;+/|&]+/).filter((word) => word !== '' && word !== 'and');
  const named = words.map((word) => oneOf(FEATURES, word));
  return FEATURES.filter((feature) => named.includes(feature));
}

function featuresIn(text: string, row: SheetRow): Feature[] {
  const named = parseFeatures(text);
  const beyond = featuresBeyond(named, row.text('configuration'));
  if (beyond.length > 0) {
    throw new InputError(
      `The configuration's name says that ${formatList(beyond)} is on too. Add it here, or change the name.`,
    );
  }
  return named;
}

/** Every device forgets its sessions in the end. */
const DEVICE_TIMEOUTS = TIMEOUT_NAMES.filter((name) => name !== 'none');

function parseTimeouts(text: string): Timeouts {
  return TIMEOUTS[oneOf(DEVICE_TIMEOUTS, text)];
}

function priceIn(text: string, row: SheetRow): Sheet['price'] {
  const stated = row.parse('currency', parseCurrency) ?? row.suffix('price') ?? null;
  // Prices have two decimals at most, so a mark before three digits groups thousands.
  return parsePrice(
    text,
    stated,
    row.marks('price', () => 'thousands'),
  );
}

const PARSERS: Partial<Record<SheetColumn, (text: string, row: SheetRow) => unknown>> = {
  // As with numbers, "n/a" and a dash stand for no value.
  configuration: String,
  firmware: String,
  features: featuresIn,
  date: parseDate,
  price: priceIn,
  timeouts: parseTimeouts,
  not_offered: parseFeatures,
  interfaces: parseInterfaces,
  status: parseStatus,
  end_of_sale: parseDate,
  end_of_support: parseDate,
};

/** The value as a sheet holds it, or `null`. */
export function cellIn(row: SheetRow, name: SheetColumn): unknown {
  const parse = PARSERS[name];
  if (parse) return row.parse(name, (text) => parse(text, row));
  const { unit }: Column = SHEET_COLUMNS[name];
  return unit === undefined ? row.text(name) : numberIn(row, name);
}
