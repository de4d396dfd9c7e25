/** What a sheet may claim about where it comes from. On a server with accounts, the server decides. */
import type { Vendor } from '../../shared/api/accounts';
import { quote } from '../../shared/base/errors';
import type { Sheet } from '../../shared/devices/sheet';
import { HttpError } from '../http-error';
import { nameKey } from './names';

function holdsMeasurement(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return ('origin' in value && value.origin === 'measured') || Object.values(value).some(holdsMeasurement);
}

function evidenceOf({ firewall, ips }: Sheet, isPublished: boolean): Sheet['evidence'] {
  const engines = [firewall, ips].filter((costs) => costs !== null);
  if (engines.length === 0) return 'datasheet';
  return isPublished && engines.every(holdsMeasurement) ? 'vendor' : 'user';
}

export function requireOwnName(publisher: Vendor, name: string): void {
  if (nameKey(name) === nameKey(publisher.name)) return;
  const own = quote(publisher.name);
  throw new HttpError(403, `You can act only for the vendor ${own}, not for ${quote(name)}. Nothing was stored.`);
}

/** @param publisher `null` for a private sheet. */
export function vetSheet(sheet: Sheet, publisher: Vendor | null): Sheet {
  if (publisher) requireOwnName(publisher, sheet.vendor);
  return { ...sheet, vendor: publisher?.name ?? sheet.vendor, evidence: evidenceOf(sheet, publisher !== null) };
}
