/** Comparing the names that people type. */
export function foldCase(text: string): string {
  // Through upper case, so that ß meets ss. A sigma's lower case depends on its place in the word.
  return text.normalize('NFKC').toUpperCase().toLowerCase().replaceAll('ς', 'σ');
}

/** The same for every spelling of a vendor's or an account's name: any case, spacing or Unicode form. */
export function nameKey(name: string): string {
  return foldCase(name.replace(/\p{Default_Ignorable_Code_Point}/gu, '')).replace(/\s/g, '');
}
