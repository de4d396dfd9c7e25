/** Picks one sheet from a file that holds several, by model, configuration and firmware. */
import { InputError, quote } from '../base/errors';
import { formatList } from '../base/format';
import { FEATURE_LABELS, featuresNamed } from './configurations';
import { deviceName, type Sheet } from './sheet';

export interface SheetChoice {
  model?: string;
  configuration?: string;
  firmware?: string;
}

function sameName(wanted: string | undefined, ...names: (string | null)[]): boolean {
  return wanted === undefined || names.some((name) => (name ?? '').toLowerCase() === wanted.trim().toLowerCase());
}

/** By its name, or failing that by what the name switches on, so that "threat" finds "Threat protection". */
function inConfiguration(sheets: readonly Sheet[], wanted: string | undefined): Sheet[] {
  const named = sheets.filter(({ configuration }) => sameName(wanted, configuration));
  const features = featuresNamed(wanted ?? null).join();
  if (named.length > 0 || features === '') return named;
  return sheets.filter(({ configuration }) => featuresNamed(configuration).join() === features);
}

/** One row of a datasheet becomes several sheets. Where the user names no configuration, that means the firewall alone. */
function firewallOfDatasheet(matches: readonly Sheet[]): Sheet | null {
  const [first, ...others] = matches;
  const isOneRow = others.every(
    (sheet) =>
      sheet.evidence === 'datasheet' &&
      (['vendor', 'model', 'firmware'] as const).every((field) => sheet[field] === first?.[field]),
  );
  if (!isOneRow || first?.configuration !== FEATURE_LABELS.firewall) return null;
  const names = formatList(others.map(({ configuration }) => quote(configuration ?? '')));
  const message = `This is the firewall alone, with inspection off. Its other configurations are ${names}: pick one by its id, or with --configuration.`;
  return { ...first, warnings: [...first.warnings, { code: 'inspection-off', message }] };
}

/** The one sheet that the choice leaves. It never guesses between several. */
export function pickSheet(sheets: readonly Sheet[], choice: SheetChoice): Sheet {
  const ofModel = sheets.filter((sheet) => sameName(choice.model, sheet.model, `${sheet.vendor} ${sheet.model}`));
  const matches = inConfiguration(
    ofModel.filter(({ firmware }) => sameName(choice.firmware, firmware)),
    choice.configuration,
  );
  const [first, second] = matches;
  if (!first) {
    const wanted = [choice.model, choice.configuration, choice.firmware].filter((name) => name !== undefined);
    const offered = formatList((ofModel.length > 0 ? ofModel : sheets).map(deviceName), 30);
    throw new InputError(`No device here matches ${formatList(wanted.map(quote))}. It has ${offered}.`);
  }
  const only = second ? firewallOfDatasheet(matches) : first;
  if (only) return only;
  const differs = (['model', 'configuration', 'firmware'] as const).find((field) =>
    matches.some((sheet) => sheet[field] !== first[field]),
  );
  const names = matches.map((sheet) => (differs ? (sheet[differs] ?? '') : `${sheet.vendor} ${sheet.model}`));
  throw new InputError(
    `This holds ${matches.length} sheets. Pick one with --${differs ?? 'model'}: ${formatList(names.map(quote), 30)}.`,
  );
}
