/** What a buyer needs to know of a box apart from its speed: its interfaces, its size, and whether it is still sold. */
import { z } from 'zod';
import { sumBy } from '../base/collections';
import { InputError, quote } from '../base/errors';
import { rescale } from '../base/quantity';
import { between, listOf, optional } from '../base/schema';

const countSchema = between(1, 1e9).int('Must be a whole number.');
const daySchema = optional(z.iso.date('Write the date like 2026-03-31.'));

const interfaceGroupSchema = z.strictObject({
  count: between(1, 10_000).int('Must be a whole number.'),
  bitsPerSecond: optional(between(1e6, 1e13)).describe('The top speed of each. Null for copper of unrecorded speed.'),
});
export type InterfaceGroup = z.infer<typeof interfaceGroupSchema>;

export const productSchema = z
  .strictObject({
    interfaces: optional(listOf(interfaceGroupSchema, 50)).describe('Its fixed data ports.'),
    ipsecTunnels: optional(countSchema),
    vpnUsers: optional(countSchema),
    maxPolicies: optional(countSchema),
    rackUnits: optional(between(0.25, 100)),
    powerWatts: optional(between(0.1, 1e6)).describe('The maximum, with PoE.'),
    status: optional(z.enum(['current', 'legacy'])).describe('A legacy device is no longer sold.'),
    endOfSale: daySchema,
    endOfSupport: daySchema,
  })
  .describe('The box itself. None of this changes a predicted capacity.');
export type Product = z.infer<typeof productSchema>;

const GROUP_SEPARATOR = /[;&\n]|,(?!\d+ ?[gm])|(?<!q?sfp)\+|\band\b|\s(?=\d+ ?[x×*])/;
const GROUP = /^(\d+) ?[x×*] ?(?:(\d+(?:[.,]\d+)?)? ?(g|m)(?:be|e|bps|b\/s|bit\/s|bit|b|base-?t)?\b)? ?(.*)$/;
/** What may follow a speed. It says nothing that a sheet keeps. */
const MEDIUM = /^(?:(?:rj-?45|q?sfp(?:\+|\d\d|-dd)?|copper|fib(?:re|er)|poe\+*|ports?|combo)[ /]*)*$/;

function parseGroup(text: string): InterfaceGroup | null {
  const [, count, speed, prefix, medium = ''] = GROUP.exec(text) ?? [];
  if (count === undefined || !MEDIUM.test(medium)) return null;
  if (prefix === undefined) return /^(rj|copper)/.test(medium) ? { count: Number(count), bitsPerSecond: null } : null;
  if (speed === undefined && prefix === 'm') return null;
  // "GE" alone is Gigabit Ethernet.
  const bitsPerSecond = rescale(Number(speed?.replace(',', '.') ?? 1), prefix === 'g' ? 1e9 : 1e6);
  return { count: Number(count), bitsPerSecond };
}

/** Reads "8x1G;2x10G", and the likes of "8 × GE RJ45, 2 x 10GbE SFP+". */
export function parseInterfaces(text: string): InterfaceGroup[] {
  const parts = text.normalize('NFKC').toLowerCase().split(GROUP_SEPARATOR);
  const groups = parts.map((part) => part.trim()).flatMap((part) => (part === '' ? [] : [parseGroup(part)]));
  if (groups.length > 0 && groups.every((group) => group !== null)) return groups;
  throw new InputError(`${quote(text)} is not a list of interfaces. Write it like 8x1G;2x10G.`);
}

/** What a search asks for. A speed alone, such as "10G", means one port of it. */
export function parseWantedInterfaces(text: string): InterfaceGroup[] {
  return parseInterfaces(text.trim().replace(/^[\d.]+ ?[gm]\w*$/i, '1x$&'));
}

function formatInterfaceSpeed(bitsPerSecond: number | null): string {
  if (bitsPerSecond === null) return 'RJ45';
  return bitsPerSecond < 1e9 ? `${bitsPerSecond / 1e6}M` : `${bitsPerSecond / 1e9}G`;
}

export function formatInterfaces(groups: readonly InterfaceGroup[]): string {
  return groups.map(({ count, bitsPerSecond }) => `${count}×${formatInterfaceSpeed(bitsPerSecond)}`).join(', ');
}

function countAtLeast(groups: readonly InterfaceGroup[], bitsPerSecond: number): number {
  return sumBy(groups, (group) => ((group.bitsPerSecond ?? 0) >= bitsPerSecond ? group.count : 0));
}

/** A faster port serves for a slower one, and no port serves twice. */
export function hasInterfaces(groups: readonly InterfaceGroup[], wanted: readonly InterfaceGroup[]): boolean {
  const speeds = wanted.map(({ bitsPerSecond }) => bitsPerSecond ?? 0);
  return speeds.every((speed) => countAtLeast(groups, speed) >= countAtLeast(wanted, speed));
}

const STATUSES = {
  current: /^(current|active|available|sold|still sold|on sale|shipping|orderable)$/,
  legacy: /^(legacy|retired|discontinued|obsolete|eo[sl]|end of (sale|life)|no longer sold)$/,
};

export function parseStatus(text: string): Product['status'] {
  const words = text.toLowerCase().replace(/[-_]/g, ' ').replace(/\.$/, '');
  if (STATUSES.current.test(words)) return 'current';
  if (STATUSES.legacy.test(words)) return 'legacy';
  throw new InputError(`${quote(text)} is not known. Write current, or legacy for a device that is no longer sold.`);
}
