import { InputError, quote } from '../../shared/base/errors';
import { likelyMarks, parseQuantity } from '../../shared/base/quantity';
import { parseDocument } from '../../shared/base/schema';
import { INPUTS } from '../../shared/questions/what-if/inputs';
import { inputNameSchema, sweepSettingsSchema, type SweepSettings } from '../../shared/questions/what-if/schema';

/** INPUT, then perhaps :CLASS, then perhaps =FROM..TO. */
const SWEEP = /^([^:=]+)(?::([^=]+))?(?:=(.*?)\.\.(.*))?$/;

function read(text: string): SweepSettings {
  const [, name, className, from, to] = SWEEP.exec(text) ?? [];
  if (name === undefined) throw new InputError('Write it like rules, rules=0..2000 or class-share:dns=0..20%.');
  const input = parseDocument(inputNameSchema, name);
  if (className !== undefined && input !== 'class-share') throw new InputError('Only class-share takes a class.');
  const { unit } = INPUTS[input];
  const marks = likelyMarks('.', unit === 'fraction' || unit === 'seconds' ? 'small' : 'large');
  const valueOf = (end?: string): number | null => (end ? parseQuantity(end, unit, marks) : null);
  return parseDocument(sweepSettingsSchema, { input, className, from: valueOf(from), to: valueOf(to) });
}

export function parseSweep(text: string): SweepSettings {
  try {
    return read(text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`--sweep ${quote(text)}: ${error.message}`) : error;
  }
}
