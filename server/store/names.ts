/** Keys for comparing, searching and sorting names, which come out the same on every database. */
import { foldCase } from '../../shared/base/names';

export { nameKey } from '../../shared/base/names';

export function searchTextOf(text: string): string {
  return foldCase(text).replace(/\s+/g, ' ');
}

/**
 * Sorts without regard to case or accents, and puts a FortiGate 40F before a 100F.
 * It is in hexadecimal, which JavaScript and every database's collation put in the same order.
 */
export function orderKeyOf(name: string): string {
  const letters = searchTextOf(name).normalize('NFD').replace(/\p{M}/gu, '');
  const key = letters.replace(/0*(\d+)/g, (_, digits: string) => String(digits.length).padStart(3, '0') + digits);
  return Buffer.from(key).toString('hex');
}
