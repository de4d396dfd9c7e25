import { InputError, quote } from '../errors';
import { formatList } from '../format';
import { deviceName, type Sheet } from './sheet';

export interface SheetChoice {
  model?: string;
  configuration?: string;
  firmware?: string;
}

function sameName(wanted: string | undefined, ...names: (string | null)[]): boolean {
  return wanted === undefined || names.some((name) => (name ?? '').toLowerCase() === wanted.trim().toLowerCase());
}

/** The one sheet that the choice leaves. It never guesses between several. */
export function pickSheet(sheets: readonly Sheet[], choice: SheetChoice): Sheet {
  const matches = sheets.filter(
    (sheet) =>
      sameName(choice.model, sheet.model, `${sheet.vendor} ${sheet.model}`) &&
      sameName(choice.configuration, sheet.configuration) &&
      sameName(choice.firmware, sheet.firmware),
  );
  const [first, second] = matches;
  if (!first) {
    const wanted = [choice.model, choice.configuration, choice.firmware].filter((name) => name !== undefined);
    const offered = formatList(sheets.map(deviceName), 30);
    throw new InputError(`No device here matches ${formatList(wanted.map(quote))}. It has ${offered}.`);
  }
  if (!second) return first;
  const differs = (['model', 'configuration', 'firmware'] as const).find((field) =>
    matches.some((sheet) => sheet[field] !== first[field]),
  );
  const names = matches.map((sheet) => (differs ? (sheet[differs] ?? '') : `${sheet.vendor} ${sheet.model}`));
  throw new InputError(
    `This holds ${matches.length} sheets. Pick one with --${differs ?? 'model'}: ${formatList(names.map(quote), 30)}.`,
  );
}
