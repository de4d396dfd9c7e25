/** Keys for comparing, searching and sorting names, which come out the same on every database. */
function foldCase(text: string): string {
  // Through upper case, so that ß meets ss. A sigma's lower case depends on its place in the word.
  return text.normalize('NFKC').toUpperCase().toLowerCase().replaceAll('ς', 'σ');
}

/** The same for every spelling of a vendor's or an account's name: any case, spacing or Unicode form. */
export function nameKey(name: string): string {
  return foldCase(name.replace(/\p{Default_Ignorable_Code_Point}/gu, '')).replace(/\s/g, '');
}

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
